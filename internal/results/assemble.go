package results

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"

	"github.com/bardo-sim/bardo/record"
)

// Assemble makes the final data files hold the plan's runs, in plan order, and
// then deletes the parts that they have made needless. It holds one run at a time.
func (f *Folder) Assemble(ctx context.Context) error {
	layout := f.manifest.Layout()
	if own := f.stock(); own.assembled() != layout.Runs() {
		// Every run is a part before the first final file is replaced.
		if err := f.unpack(ctx, own); err != nil {
			return err
		}
		if err := f.writeFinalFiles(ctx); err != nil {
			return err
		}
	}
	for position := range layout.Runs() {
		if err := ctx.Err(); err != nil {
			return err
		}
		_ = os.Remove(partPath(f.dir, layout.RunID(position)))
	}
	leftovers, _ := os.ReadDir(f.path(partsDir))
	for _, entry := range leftovers {
		if filepath.Ext(entry.Name()) != partExtension {
			_ = os.Remove(filepath.Join(f.dir, partsDir, entry.Name()))
		}
	}
	// It stays if it has runs of further repetitions, which an extension can use.
	_ = os.Remove(f.path(partsDir))
	return os.RemoveAll(f.path(failuresDir))
}

func (f *Folder) writeFinalFiles(ctx context.Context) error {
	runs, tables := Table{File: runsFile}, []Table{{File: generationsFile}}
	if f.manifest.Series {
		tables = append(tables, Table{File: seriesFile})
	}
	err := runs.write(f.dir, func(lines io.Writer) error {
		return tables[0].write(f.dir, func(generations io.Writer) error {
			if !f.manifest.Series {
				return f.copyParts(ctx, lines, generations, io.Discard)
			}
			return tables[1].write(f.dir, func(series io.Writer) error { return f.copyParts(ctx, lines, generations, series) })
		})
	})
	if err != nil {
		return err
	}
	f.manifest.Tables, f.manifest.Assembled = tables, &Assembly{f.manifest.Layout().Runs(), runs.SHA256}
	f.holdings = nil
	return writeJSON(f.path(manifestFile), f.manifest)
}

func (f *Folder) copyParts(ctx context.Context, lines, generationsOut, seriesOut io.Writer) error {
	generations, series := newTable[record.Generation](generationsOut), newTable[record.Snapshot](seriesOut)
	layout, parts := f.manifest.Layout(), newPartReader()
	for position := range layout.Runs() {
		err := parts.read(f.dir, layout.RunID(position), func(kind byte, body []byte) error {
			switch kind {
			case snapshotFrame:
				return cmp.Or(ctx.Err(), series.add(body))
			case generationFrame:
				return generations.add(body)
			}
			_, err := lines.Write(body)
			return cmp.Or(ctx.Err(), err)
		})
		if err != nil {
			return err
		}
	}
	return cmp.Or(generations.close(), series.close())
}

// write replaces the table's file, and notes its checksum.
func (t *Table) write(dir string, fill func(io.Writer) error) error {
	hash := sha256.New()
	err := writeAtomically(filepath.Join(dir, t.File), synced, func(w io.Writer) error { return fill(io.MultiWriter(w, hash)) })
	t.SHA256 = hex.EncodeToString(hash.Sum(nil))
	return err
}
