package results

import (
	"archive/zip"
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
)

// A part is a zip archive of these entries, for the sake of its checksums. They
// are stored uncompressed, so that each can be read in place.
const (
	runEntry         = "run.json"
	generationsEntry = "generations.jsonl"
	seriesEntry      = "series.parquet"
)

func partPath(dir, runID string) string { return filepath.Join(dir, partsDir, runID+".zip") }

// Record simulates a run into its part. It is a scenarios.Sink.
func (f *Folder) Record(runID string, simulate func(agents.Output) (record.Run, error)) error {
	path := partPath(f.dir, runID)
	// Shards of two different counts may both have this run.
	own := path + f.shard.tag()
	// An archive takes one entry at a time, so generations wait beside it.
	spool, err := os.Create(temporary(own + ".generations"))
	if err != nil {
		return err
	}
	err = writeThrough(temporary(own), path, unsynced, func(w io.Writer) error {
		return f.writePart(zip.NewWriter(w), spool, simulate)
	})
	return cmp.Or(err, spool.Close(), os.Remove(spool.Name()))
}

func (f *Folder) writePart(archive *zip.Writer, spool *os.File, simulate func(agents.Output) (record.Run, error)) error {
	var (
		spooled     = bufio.NewWriter(spool)
		generations = json.NewEncoder(spooled)
		spoolErr    error
		run         record.Run
	)
	out := agents.Output{Generation: func(row record.Generation) { spoolErr = cmp.Or(spoolErr, generations.Encode(row)) }}
	err := addEntry(archive, seriesEntry, func(w io.Writer) (err error) {
		if !f.manifest.Series {
			run, err = simulate(out)
			return err
		}
		series := newTable[record.Snapshot](w)
		out.Snapshot = series.add
		run, err = simulate(out)
		return cmp.Or(err, series.close())
	})
	if err = cmp.Or(err, spoolErr, spooled.Flush()); err != nil {
		return err
	}
	return cmp.Or(
		addEntry(archive, generationsEntry, func(w io.Writer) error {
			if _, err := spool.Seek(0, io.SeekStart); err != nil {
				return err
			}
			_, err := io.Copy(w, spool)
			return err
		}),
		addEntry(archive, runEntry, func(w io.Writer) error { return json.NewEncoder(w).Encode(run) }),
		archive.Close(),
	)
}

func addEntry(archive *zip.Writer, name string, write func(io.Writer) error) error {
	w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
	if err != nil {
		return err
	}
	return write(w)
}

// Missing returns the runs that have no part, or a damaged one.
func (f *Folder) Missing(runIDs []string) []string {
	var missing []string
	for _, id := range runIDs {
		if checkPart(partPath(f.dir, id)) != nil {
			missing = append(missing, id)
		}
	}
	return missing
}

func checkPart(path string) (err error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, archive.Close()) }()
	for _, name := range [...]string{seriesEntry, generationsEntry, runEntry} {
		entry, err := archive.Open(name)
		if err != nil {
			return err
		}
		// Reading to the end compares the checksum.
		if _, err = io.Copy(io.Discard, entry); err != nil {
			return err
		}
	}
	return nil
}

// readEntry hands one entry of a run's part to read.
func (f *Folder) readEntry(runID, name string, read func(*io.SectionReader) error) (err error) {
	file, err := os.Open(partPath(f.dir, runID))
	if err != nil {
		return err
	}
	defer func() {
		if err = cmp.Or(err, file.Close()); err != nil {
			err = fmt.Errorf("%s: %w", file.Name(), err)
		}
	}()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(file, info.Size())
	if err != nil {
		return err
	}
	for _, entry := range archive.File {
		if entry.Name == name {
			offset, err := entry.DataOffset()
			if err != nil {
				return err
			}
			return read(io.NewSectionReader(file, offset, int64(entry.CompressedSize64)))
		}
	}
	return fmt.Errorf("it has no %s", name)
}
