package results

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/bardo-sim/bardo/internal/base/fault"
	"github.com/bardo-sim/bardo/record"
)

// Trace writes events as JSON lines, to a file, a pipe or a terminal. Until the first
// one it leaves the path as it was, so that a command which is refused costs no earlier trace.
type Trace struct {
	path    string
	file    *os.File
	buffer  *bufio.Writer
	encoder *json.Encoder
	err     error
}

// ReserveTrace checks that the path can be written, and is no result, no tape and none of the inputs.
func ReserveTrace(path string, inputs ...string) (*Trace, error) {
	existing, statErr := os.Stat(path)
	// Opening and closing a pipe would end its reader's input.
	if statErr == nil && existing.Mode()&(os.ModeNamedPipe|os.ModeDevice) != 0 {
		return &Trace{path: path}, nil
	}
	if err := CheckOutput(path); err != nil {
		return nil, err
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(existing, info) {
			return nil, fault.Inputf("--trace would overwrite %s, which this command needs. Name another file", input)
		}
	}
	probe, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fault.Inputf("cannot write the trace: %w; give --trace a file in a folder that exists", err)
	}
	if err = probe.Close(); err == nil && statErr != nil {
		err = os.Remove(path)
	}
	return &Trace{path: path}, err
}

// Write adds an event. The first error waits for Close.
func (t *Trace) Write(event record.Event) {
	if t.file == nil && t.err == nil {
		t.err = t.open()
	}
	if t.err == nil {
		t.err = t.encoder.Encode(event)
	}
}

func (t *Trace) open() (err error) {
	// The folder may have become a result's since the path was reserved.
	if err := CheckNotResult(t.path); err != nil {
		return err
	}
	t.file, err = os.OpenFile(t.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	t.buffer = bufio.NewWriterSize(t.file, bufferBytes)
	t.encoder = json.NewEncoder(t.buffer)
	t.encoder.SetEscapeHTML(false)
	return err
}

// Close reports any error in writing.
func (t *Trace) Close() error {
	if t.file != nil {
		t.err = cmp.Or(t.err, t.buffer.Flush(), t.file.Close())
	}
	if t.err != nil {
		return fmt.Errorf("the trace is incomplete: %w", t.err)
	}
	return nil
}
