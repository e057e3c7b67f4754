package evm

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/bardo-sim/bardo/market/internal/node"
)

// Process is an Anvil that this program started.
type Process struct {
	Endpoint node.Endpoint
	// Stop ends it, and waits for it to be gone.
	Stop func()
}

// Start runs Anvil on a free port of the loopback address, with any further arguments.
func Start(ctx context.Context, tools *Tools, arguments ...string) (*Process, error) {
	const patience = 30 * time.Second
	path, err := tools.anvil()
	if err != nil {
		return nil, err
	}
	// Anvil keeps old states, and what it read from a forked node, under its home.
	home, err := os.MkdirTemp("", "bardo-anvil-")
	if err != nil {
		return nil, err
	}
	output, writer, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, os.Remove(home))
	}
	life, cancel := context.WithCancel(ctx)
	command := exec.CommandContext(life, path, append([]string{"--host", "127.0.0.1", "--port", "0", "--accounts", "1", "--color", "never", "--no-mining"}, arguments...)...)
	command.Stdout, command.Stderr, command.Env = writer, writer, append(os.Environ(), "HOME="+home)
	// npm's launcher passes this signal on to the real program, as it could not a kill.
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = 2 * time.Second
	err = command.Start()
	_ = writer.Close()
	process := &Process{Stop: func() {
		cancel()
		_ = command.Wait()
		_ = output.Close()
		_ = os.RemoveAll(home)
	}}
	if err == nil {
		defer time.AfterFunc(patience, cancel).Stop()
		process.Endpoint, err = awaitAddress(output)
	}
	if err != nil {
		process.Stop()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("%s did not start: %w", path, err)
	}
	// Anvil logs every request, and would stall on a full pipe.
	go func() { _, _ = io.Copy(io.Discard, output) }()
	return process, nil
}

func awaitAddress(output io.Reader) (node.Endpoint, error) {
	var said []string
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if address, ok := strings.CutPrefix(lines.Text(), "Listening on "); ok {
			return node.ParseEndpoint("http://" + address)
		}
		said = append(said, strings.Fields(lines.Text())...)
	}
	return node.Endpoint{}, fmt.Errorf("it said %.300q", strings.Join(said, " "))
}
