package results

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"

	"github.com/bardo-sim/bardo/record"
)

// Assemble writes the final data files from the parts of the given runs, and
// returns the runs in that order.
func (f *Folder) Assemble(ctx context.Context, runIDs []string) ([]record.Run, error) {
	eachEntry := func(name string, read func(*io.SectionReader) error) error {
		for _, id := range runIDs {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := f.readEntry(id, name, read); err != nil {
				return err
			}
		}
		return nil
	}
	runs := make([]record.Run, 0, len(runIDs))
	err := writeAtomically(f.path(runsFile), synced, func(w io.Writer) error {
		return eachEntry(runEntry, func(line *io.SectionReader) error {
			return decodeLines(io.TeeReader(line, w), func(run record.Run) { runs = append(runs, run) })
		})
	})
	if err != nil {
		return nil, err
	}

	f.manifest.Tables = nil
	err = assembleTable(f, generationsFile, func(t *table[record.Generation]) error {
		return eachEntry(generationsEntry, func(lines *io.SectionReader) error { return decodeLines(lines, t.add) })
	})
	if err != nil || !f.manifest.Series {
		return runs, err
	}
	return runs, assembleTable(f, seriesFile, func(t *table[record.Snapshot]) error { return eachEntry(seriesEntry, t.copyFrom) })
}

func assembleTable[Row any](f *Folder, name string, fill func(*table[Row]) error) error {
	hash := sha256.New()
	err := writeAtomically(f.path(name), synced, func(w io.Writer) error {
		t := newTable[Row](io.MultiWriter(w, hash))
		if err := fill(t); err != nil {
			return err
		}
		return t.close()
	})
	f.manifest.Tables = append(f.manifest.Tables, Table{name, hex.EncodeToString(hash.Sum(nil))})
	return err
}

// decodeLines reads JSON lines to their end.
func decodeLines[Row any](lines io.Reader, take func(Row)) error {
	for decoder := json.NewDecoder(lines); ; {
		var row Row
		switch err := decoder.Decode(&row); err {
		case nil:
			take(row)
		case io.EOF:
			return nil
		default:
			return err
		}
	}
}
