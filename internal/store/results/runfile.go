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

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// runFile is a runs.jsonl, whose runs can be read in any order and at the same time.
type runFile struct {
	path string
	// starts has the offset of each line, and then that of the file's end.
	starts []int64
}

// A line is read up to one of these keys, since most of it is what comes last.
const (
	throughDigest = `,"dailyReturns":`
	throughCounts = `,"dailyFitness":`
	wholeLine     = "\n\n"
)

func indexRuns(dir string) (runFile, error) {
	r := runFile{filepath.Join(dir, runsFile), []int64{0}}
	err := readFile(dir, runsFile, func(file *os.File) error {
		for lines, end := bufio.NewReaderSize(file, bufferBytes), int64(0); ; {
			piece, err := lines.ReadSlice('\n')
			if end += int64(len(piece)); errors.Is(err, bufio.ErrBufferFull) {
				continue
			}
			if end > r.starts[r.len()] {
				r.starts = append(r.starts, end)
			}
			if err == io.EOF {
				return nil
			} else if err != nil {
				return err
			}
		}
	})
	return r, err
}

func (r runFile) len() int { return len(r.starts) - 1 }

// read decodes a line as far as a key, or whole if it lacks that key.
func (r runFile) read(position int, through string) (run record.Run, _ error) {
	if position >= r.len() {
		return run, fmt.Errorf("%s has no line %d", runsFile, position+1)
	}
	file, err := os.Open(r.path)
	if err != nil {
		return run, err
	}
	defer func() { _ = file.Close() }()
	line := make([]byte, r.starts[position+1]-r.starts[position])
	if _, err = file.ReadAt(line, r.starts[position]); err != nil {
		return run, err
	}
	if end := bytes.Index(line, []byte(through)); end >= 0 {
		line = append(line[:end], '}')
	}
	if err := json.Unmarshal(line, &run); err != nil {
		return run, fmt.Errorf("%s: line %d: %w", runsFile, position+1, err)
	}
	return WithTradingPnl(run), nil
}

// WithTradingPnl completes a run of the first release, which stored no trading profit but all that it follows from.
func WithTradingPnl(run record.Run) record.Run {
	if m := &run.Metrics; m.TradingPnl == 0 {
		m.TradingPnl = market.ToMicros(m.GrossPnl - m.Trading()).USDC()
	}
	return run
}
