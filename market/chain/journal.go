package chain

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// journal is a file of JSON lines: a span, then its stretches in order.
type journal struct {
	path string
	file *os.File
	// The file is size bytes long, and its last stretch with a swap begins at lastStart.
	size, lastStart int64
}

// journalFor names the file for all that decides its content, so that another
// request leaves it alone. The node is no part of that: any can finish the fetch.
func journalFor(r *Request, s *source) *journal {
	// These types hold nothing that JSON cannot.
	period, _ := json.Marshal(r.Period)
	key := sha256.Sum256(fmt.Appendln(period, s.chain, s.rollup, s.pool.Address, s.pair, r.Finality, r.Chainlink))
	return &journal{path: fmt.Sprintf("%s.%x.partial", r.Journal, key[:4])}
}

// span returns the blocks of the fetch that began the journal, if one did.
func (j *journal) span() (s span, ok bool) {
	file, err := os.Open(j.path)
	if err != nil {
		return s, false
	}
	defer func() { _ = file.Close() }()
	return s, json.NewDecoder(file).Decode(&s) == nil
}

// open replays the stretches that the file holds of the span, and cuts off the
// rest: a line that a crash tore or that is out of order, or all of another span.
func (j *journal) open(s span, into *assembler) (err error) {
	if err = os.MkdirAll(filepath.Dir(j.path), 0o777); err == nil {
		j.file, err = os.OpenFile(j.path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot keep the fetch's progress: %w", err)
	}
	lines := bufio.NewReader(j.file)
	var begun span
	if line, err := lines.ReadBytes('\n'); err == nil && json.Unmarshal(line, &begun) == nil && begun == s {
		for j.size = int64(len(line)); ; j.size += int64(len(line)) {
			var next stretch
			if line, err = lines.ReadBytes('\n'); err != nil || json.Unmarshal(line, &next) != nil || next.First != into.next || into.follows(&next) != nil {
				break
			}
			j.note(&next)
			into.add(&next)
		}
	}
	if err := os.Truncate(j.path, j.size); err != nil || j.size > 0 {
		return err
	}
	return j.write(json.Marshal(s))
}

func (j *journal) append(s *stretch) error {
	j.note(s)
	return j.write(json.Marshal(s))
}

func (j *journal) note(next *stretch) {
	if len(next.Blocks) > 0 {
		j.lastStart = j.size
	}
}

func (j *journal) write(line []byte, err error) error {
	if err == nil {
		_, err = j.file.Write(append(line, '\n'))
	}
	if err != nil {
		return fmt.Errorf("cannot keep the fetch's progress: %w", err)
	}
	j.size += int64(len(line) + 1)
	return nil
}

// retract forgets the last stretch that had a swap, and all after it.
func (j *journal) retract() error { return os.Truncate(j.path, j.lastStart) }

func (j *journal) close() { _ = j.file.Close() }

func (j *journal) remove() error {
	j.close()
	return os.Remove(j.path)
}
