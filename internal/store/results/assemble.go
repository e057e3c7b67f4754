package results

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Assemble makes the final data files hold the plan's runs, in plan order, and
// then deletes the parts that they have made needless. It holds one run at a time.
func (f *Folder) Assemble(ctx context.Context) error {
	layout := f.manifest.Layout()
	if f.inventory().assembled() != layout.Runs() {
		// Every run is a part before the first final file is replaced. Those files
		// are checked anew, since they may have been edited while the runs went on.
		if err := f.unpackAll(ctx); err != nil {
			return err
		}
		if err := f.writeFinalFiles(ctx); err != nil {
			return err
		}
	}
	leftovers, _ := os.ReadDir(f.path(partsDir))
	for _, entry := range leftovers {
		if err := ctx.Err(); err != nil {
			return err
		}
		runID, isPart := strings.CutSuffix(entry.Name(), partExtension)
		if _, planned := layout.Position(runID); planned || !isPart {
			_ = os.Remove(filepath.Join(f.dir, partsDir, entry.Name()))
		}
	}
	// It stays if it has runs of further repetitions, which an extension can use.
	_ = os.Remove(f.path(partsDir))
	return os.RemoveAll(f.path(failuresDir))
}

// unpackAll makes a part of each run that only the final files hold.
func (f *Folder) unpackAll(ctx context.Context) error {
	own := newInventory(f.dir, f.manifest)
	return f.unpack(ctx, own, func(runID string) bool { return !own.parts.whole(f.dir, runID) })
}

// Result reads the folder after Assemble, which has checked its files or just written them.
func (f *Folder) Result() (*Result, error) {
	r := &Result{Dir: f.dir, Manifest: f.manifest}
	for _, t := range f.manifest.finalFiles() {
		r.whole = append(r.whole, t.File)
	}
	return r, r.readRuns()
}

func (f *Folder) writeFinalFiles(ctx context.Context) error {
	runs, tables := Table{File: runsFile}, []Table{{File: generationsFile}}
	if f.manifest.Series {
		tables = append(tables, Table{File: seriesFile})
	}
	checksums := make([]uint32, f.manifest.Layout().Runs())
	err := runs.write(f.dir, func(lines io.Writer) error {
		return tables[0].write(f.dir, func(generations io.Writer) error {
			if !f.manifest.Series {
				return f.copyParts(ctx, checksums, lines, generations, io.Discard)
			}
			return tables[1].write(f.dir, func(series io.Writer) error { return f.copyParts(ctx, checksums, lines, generations, series) })
		})
	})
	if err == nil {
		err = writeSalvageKit(f.dir, checksums, tables)
	}
	if err != nil {
		return err
	}
	f.manifest.Tables, f.manifest.Assembled = tables, &Assembly{f.manifest.Layout().Runs(), runs.SHA256}
	f.holdings = nil
	return f.writeManifest()
}

// copyParts also fills in the checksum of each run.
func (f *Folder) copyParts(ctx context.Context, checksums []uint32, lines, generationsOut, seriesOut io.Writer) error {
	generations, series := newTable(generationsOut, generationShape), newTable(seriesOut, snapshotShape)
	layout, parts := f.manifest.Layout(), newPartReader(f.seal)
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
		checksums[position] = parts.checksum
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
