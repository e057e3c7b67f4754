package bridge

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// Each message is its kind in a byte, its length in four, and its body. The numbers are little-endian.
const (
	// answer is the one kind that Python sends. Any other byte begins a traceback, which lasts until the pipe closes.
	answer = iota
	birthMessage
	lessonMessage
	testamentMessage
	endMessage
)

const (
	headerBytes = 5
	// A process that is told to stop has lastWords to write its traceback, of which mostTraceback bytes are kept.
	lastWords, mostTraceback = 2 * time.Second, 64 << 10
	// leastImport is the least time allowed for starting Python and importing a mind.
	leastImport = time.Minute
)

// process is one Python, which has imported one mind.
type process struct {
	name     string
	command  *exec.Cmd
	to       io.Writer
	from     *bufio.Reader
	stop     context.CancelFunc
	timeout  time.Duration
	watchdog *time.Timer
	buffer   []byte
	greeting
}

// greeting is what Python first says of its mind.
type greeting struct {
	Code   string             `json:"code"`
	Params map[string]float64 `json:"params"`
}

// start runs Python until the context is done.
func start(ctx context.Context, python, name string, timeout time.Duration) (_ *process, err error) {
	ctx, stop := context.WithCancel(ctx)
	p := &process{name: name, command: exec.CommandContext(ctx, python, "-u", "-m", "bardo.worker", name), stop: stop, timeout: max(timeout, leastImport)}
	// The order of a set, and of a sum that is split among threads, would otherwise differ from run to run.
	p.command.Env = append(os.Environ(), "PYTHONHASHSEED=0", "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "MKL_NUM_THREADS=1", "BARDO_WORKER=1")
	p.command.Stderr = os.Stderr
	if p.to, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	from, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := p.command.Start(); err != nil {
		return nil, fmt.Errorf("cannot start the Python that %s names: %w", PythonVariable, err)
	}
	context.AfterFunc(ctx, func() { _ = p.command.Wait() })
	p.from, p.watchdog = bufio.NewReader(from), time.AfterFunc(p.timeout, func() {
		// Python answers this signal with its traceback.
		_ = p.command.Process.Signal(syscall.SIGTERM)
		time.AfterFunc(lastWords, stop)
	})
	body, err := p.receive()
	if err != nil {
		return nil, err
	}
	p.timeout = timeout
	return p, json.Unmarshal(body, &p.greeting)
}

// call returns the answer to a message, which lasts until the next call.
func (p *process) call(kind byte, body []byte) ([]byte, error) {
	p.watchdog.Reset(p.timeout)
	p.buffer = append(binary.LittleEndian.AppendUint32(append(p.buffer[:0], kind), uint32(len(body))), body...)
	// If Python has gone, reading tells why.
	_, _ = p.to.Write(p.buffer)
	return p.receive()
}

func (p *process) receive() ([]byte, error) {
	header, err := p.from.Peek(headerBytes)
	if err != nil || header[0] != answer {
		return nil, p.obituary()
	}
	size := headerBytes + int(binary.LittleEndian.Uint32(header[1:]))
	p.buffer = append(p.buffer[:0], make([]byte, size)...)
	if _, err := io.ReadFull(p.from, p.buffer); err != nil {
		return nil, p.obituary()
	}
	if !p.watchdog.Stop() {
		p.stop()
		return nil, fmt.Errorf("the mind %s %s", p.name, p.lateness())
	}
	return p.buffer[headerBytes:], nil
}

// obituary says why Python gave no answer.
func (p *process) obituary() error {
	defer p.stop()
	said, _ := io.ReadAll(io.LimitReader(p.from, mostTraceback))
	traceback := strings.TrimSpace(string(said))
	switch {
	case !p.watchdog.Stop():
		return fmt.Errorf("the mind %s %s\n%s", p.name, p.lateness(), traceback)
	case traceback == "":
		return fmt.Errorf("the Python of the mind %s ended without a traceback: it exited, was killed, or lacks the package bardo-sim", p.name)
	}
	return fmt.Errorf("the mind %s failed:\n%s", p.name, traceback)
}

func (p *process) lateness() string {
	return fmt.Sprintf("gave no answer in %v; raise mind.timeoutSeconds if it needs longer", p.timeout)
}
