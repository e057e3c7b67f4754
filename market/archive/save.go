package archive

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/bardo-sim/bardo/market"
)

// groupRows keeps the rows that Load fills, a column at a time, within a
// core's cache.
const groupRows = 1 << 14

// Save writes a tape, creating its folder if need be. The file appears whole or
// not at all: on failure, an earlier file at the path is as it was.
func Save(path string, tape *market.Tape) error {
	if err := save(path, tape); err != nil {
		return fmt.Errorf("cannot write tape %s: %w", path, err)
	}
	return nil
}

func save(path string, tape *market.Tape) error {
	if err := tape.Validate(); err != nil {
		return err
	}
	if len(tape.Rows) > maxRows {
		return fmt.Errorf("it has %d rows, and a file holds at most %d; split the period in two", len(tape.Rows), maxRows)
	}
	return replaceFile(path, func(w io.Writer) error { return encode(w, headerOf(tape), tape.Rows) })
}

func encode(w io.Writer, h header, rows []market.Row) error {
	metadata, err := json.Marshal(h)
	if err != nil {
		return err
	}
	writer := parquet.NewGenericWriter[storedRow](w,
		parquet.Compression(&parquet.Zstd),
		parquet.MaxRowsPerRowGroup(groupRows),
		parquet.KeyValueMetadata(headerKey, string(metadata)))
	stored := make([]storedRow, min(groupRows, len(rows)))
	for group := range slices.Chunk(rows, groupRows) {
		for i, row := range group {
			stored[i] = storedRow(row)
		}
		if _, err := writer.Write(stored[:len(group)]); err != nil {
			return err
		}
	}
	return writer.Close()
}

// replaceFile writes beside the path, and renames only what has reached the disk.
func replaceFile(path string, write func(io.Writer) error) error {
	// A rename would put the tape in place of a link or a device, not into it.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("that is a folder or a device; name a file, such as eth.parquet")
	}
	const remedy = "choose a folder that you can write to and that has room"
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fmt.Errorf("%w; %s", err, remedy)
	}
	// os.CreateTemp would hide the tape from everyone but its owner, whatever the umask.
	file, err := os.OpenFile(filepath.Join(folder, ".tape-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("%w; %s", withoutPath(err), remedy)
	}
	if err = errors.Join(write(file), file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
		return fmt.Errorf("%w; %s", withoutPath(err), remedy)
	}
	return nil
}
