package commands

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/bardo-sim/bardo/record"
)

// traceFile writes events as JSON lines. Until the first one it leaves the path
// as it was, so that a command which is refused costs no earlier trace.
type traceFile struct {
	path    string
	file    *os.File
	buffer  *bufio.Writer
	encoder *json.Encoder
	err     error
}

// reserveTrace checks that the path can be written, and is none of the inputs.
func reserveTrace(path string, inputs ...string) (*traceFile, error) {
	existing, statErr := os.Stat(path)
	for _, input := range inputs {
		if info, err := os.Stat(input); statErr == nil && err == nil && os.SameFile(existing, info) {
			return nil, fmt.Errorf("--trace would overwrite %s, which this command needs; name another file", input)
		}
	}
	// Opening and closing a pipe would end its reader's input.
	if statErr == nil && existing.Mode()&os.ModeNamedPipe != 0 {
		return &traceFile{path: path}, nil
	}
	probe, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fmt.Errorf("cannot write the trace: %w; give --trace a file in a folder that exists", err)
	}
	if err = probe.Close(); err == nil && statErr != nil {
		err = os.Remove(path)
	}
	return &traceFile{path: path}, err
}

// write adds an event. The first error waits for close.
func (t *traceFile) write(event record.Event) {
	if t.file == nil && t.err == nil {
		t.file, t.err = os.OpenFile(t.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
		t.buffer = bufio.NewWriterSize(t.file, 1<<16)
		t.encoder = json.NewEncoder(t.buffer)
		t.encoder.SetEscapeHTML(false)
	}
	if t.err == nil {
		t.err = t.encoder.Encode(event)
	}
}

func (t *traceFile) close() error {
	if t.file != nil {
		t.err = cmp.Or(t.err, t.buffer.Flush(), t.file.Close())
	}
	if t.err != nil {
		return fmt.Errorf("the trace is incomplete: %w", t.err)
	}
	return nil
}
