package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/parquet-go/parquet-go"

	"github.com/bardo-sim/bardo/market"
)

const (
	// maxRows is 310 days of 200 ms blocks, which take 12 GiB of memory.
	maxRows = 1 << 27
	// magic begins and ends every Parquet file.
	magic = "PAR1"

	remedyMake  = `make a tape with "bardo tape import" or "bardo tape synth"`
	remedyAgain = "copy it again from its original, or make the tape again"
)

// ErrNotTape is wrapped by the error for a file that holds something else, as
// opposed to a tape that is damaged.
var ErrNotTape = errors.New("not a tape")

// Load reads a whole tape into memory and checks it against its digest. Every
// error names the file, the cause and the remedy.
func Load(path string) (*market.Tape, error) {
	tape, err := load(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read tape %s: %w", path, err)
	}
	return tape, nil
}

func load(path string) (*market.Tape, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%w; check the path, or %s", fs.ErrNotExist, remedyMake)
	case err != nil:
		return nil, fmt.Errorf("%w; check the path and its permissions", withoutPath(err))
	case info.IsDir():
		return nil, errors.New(`it is a folder, and a tape is one file; turn a folder of market data into one with "bardo tape import"`)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file; save the tape to one and name that")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; check the file's permissions", withoutPath(err))
	}
	defer func() { _ = file.Close() }()
	if err := checkEnds(file, info.Size()); err != nil {
		return nil, err
	}
	return decode(file, info.Size())
}

// checkEnds tells a file that was never Parquet from one that lost its end.
func checkEnds(file *os.File, size int64) error {
	if size == 0 {
		return errors.New("the file is empty; " + remedyAgain)
	}
	head := make([]byte, min(size, int64(len(magic))))
	tail := make([]byte, len(head))
	_, headErr := file.ReadAt(head, 0)
	_, tailErr := file.ReadAt(tail, size-int64(len(tail)))
	switch err := errors.Join(headErr, tailErr); {
	case err != nil:
		return damaged(withoutPath(err))
	case string(head) != magic[:len(head)]:
		return fmt.Errorf("it is not a Parquet file, so %w; %s", ErrNotTape, remedyMake)
	case string(tail) != magic || size < int64(2*len(magic)):
		return fmt.Errorf("the file is cut off after %d bytes, as by a copy that did not finish; %s", size, remedyAgain)
	}
	return nil
}

func decode(source *os.File, size int64) (tape *market.Tape, err error) {
	// The Parquet decoder trusts some of the lengths and indexes that it reads.
	defer func() {
		if cause := recover(); cause != nil {
			tape, err = nil, damaged(fmt.Errorf("%v", cause))
		}
	}()
	file, err := parquet.OpenFile(source, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, damaged(err)
	}
	h, err := readHeader(file)
	if err != nil {
		return nil, err
	}
	tape = h.emptyTape()
	if tape.Rows, err = readRows(file, h.Rows, h.FormatVersion); err != nil {
		return nil, damaged(err)
	}
	if tape.Digest() != h.Digest {
		return nil, damaged(errors.New("its values do not match its digest"))
	}
	if err := tape.Validate(); err != nil {
		return nil, damaged(err)
	}
	return tape, nil
}

func readRows(file *parquet.File, count int64, format int) ([]market.Row, error) {
	// The count is stored twice, so one damaged number cannot claim all memory.
	if count != file.NumRows() || count < 0 || count > maxRows {
		return nil, fmt.Errorf("its metadata counts %d rows and its table %d, where a tape has at most %d", count, file.NumRows(), maxRows)
	}
	rows := make([]market.Row, count)
	rest := rows
	for _, group := range file.RowGroups() {
		n := group.NumRows()
		if n < 0 || n > int64(len(rest)) {
			return nil, fmt.Errorf("a row group claims %d of the %d rows left", n, len(rest))
		}
		for _, c := range columns {
			if c.format > format {
				continue
			}
			if err := c.read(group, rest[:n]); err != nil {
				return nil, fmt.Errorf("column %s: %w", c.name, err)
			}
		}
		rest = rest[n:]
	}
	if len(rest) > 0 {
		return nil, fmt.Errorf("%d of its %d rows are missing", len(rest), count)
	}
	return rows, nil
}

func damaged(cause error) error {
	return fmt.Errorf("the file is damaged or was edited (%w); %s", cause, remedyAgain)
}

// withoutPath drops the path from a file system error, for messages that name
// the file themselves.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
