package results

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/bardo-sim/bardo/record"
)

// ReadRuns reads a folder's runs.jsonl.
func ReadRuns(dir string) ([]record.Run, error) {
	var runs []record.Run
	err := readFile(dir, runsFile, func(r io.Reader) error {
		if err := decodeLines(r, func(run record.Run) { runs = append(runs, run) }); err != nil {
			return fmt.Errorf("line %d: %w", len(runs)+1, err)
		}
		return nil
	})
	return runs, err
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

// EachRun is ReadRuns for one run at a time.
func EachRun(dir string, take func(record.Run) error) error {
	return eachRun(dir, (*RunFile).Read, take)
}

func eachRun(dir string, read func(*RunFile, int) (record.Run, error), take func(record.Run) error) error {
	runs, err := OpenRuns(dir)
	if err != nil {
		return err
	}
	defer runs.Close()
	for position := range runs.Len() {
		run, err := read(runs, position)
		if err == nil {
			err = take(run)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// RunFile is an open runs.jsonl, whose runs can be read in any order and at the same time.
type RunFile struct {
	file *os.File
	// starts has the offset of each line, and then that of the file's end.
	starts []int64
}

// OpenRuns finds the lines of a folder's runs.jsonl.
func OpenRuns(dir string) (*RunFile, error) {
	file, err := os.Open(filepath.Join(dir, runsFile))
	if err != nil {
		return nil, err
	}
	r := &RunFile{file, []int64{0}}
	for lines, end := bufio.NewReaderSize(file, bufferBytes), int64(0); ; {
		piece, err := lines.ReadSlice('\n')
		if end += int64(len(piece)); errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if end > r.starts[r.Len()] {
			r.starts = append(r.starts, end)
		}
		if err == io.EOF {
			return r, nil
		} else if err != nil {
			r.Close()
			return nil, err
		}
	}
}

// Len counts the lines.
func (r *RunFile) Len() int { return len(r.starts) - 1 }

// Read returns the run at a position of plan order, which must be less than Len.
func (r *RunFile) Read(position int) (record.Run, error) { return r.read(position, false) }

// ReadTotals is Read as far as a run's counts. What follows them is most of a line.
func (r *RunFile) ReadTotals(position int) (record.Run, error) { return r.read(position, true) }

func (r *RunFile) read(position int, totalsOnly bool) (run record.Run, err error) {
	line := make([]byte, r.starts[position+1]-r.starts[position])
	if _, err = r.file.ReadAt(line, r.starts[position]); err != nil {
		return run, err
	}
	// A line whose keys another program has put in another order is read whole.
	if end := bytes.Index(line, []byte(`},"dailyFitness":`)); end >= 0 && totalsOnly {
		line = append(line[:end], "}}"...)
	}
	if err = json.Unmarshal(line, &run); err != nil {
		return run, fmt.Errorf("%s: line %d: %w", runsFile, position+1, err)
	}
	return run, nil
}

// Close releases the file. Nothing was written, so nothing can be lost.
func (r *RunFile) Close() { _ = r.file.Close() }
