package commands_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bardo-sim/bardo/cli"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/market/archive"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"bardo": func() { cli.Main() }})
}

func TestScripts(t *testing.T) { playScripts(t, "testdata") }

// playScripts plays each transcript in a folder. Beside testscript's own
// commands, a transcript may use those below.
func playScripts(t *testing.T, dir string) {
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status":    expectStatus,
			"field":     expectField,
			"capture":   captureField,
			"replace":   replaceText,
			"interrupt": interruptProgram,
			"mktape":    makeTape,
		},
	})
}

// status N PROGRAM ARGS... runs a program, which must exit with status N.
func expectStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	status := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", status, args[0])
	}
}

// [!] field FILE PATH VALUE compares a field of a JSON document with a value.
func expectField(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) != 3 {
		ts.Fatalf("usage: field FILE PATH VALUE")
	}
	if got := readField(ts, args[0], args[1]); (got == args[2]) == negated {
		ts.Fatalf("%s in %s is %s", args[1], args[0], got)
	}
}

// capture NAME FILE PATH sets a variable to a field of a JSON document.
func captureField(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: capture NAME FILE PATH")
	}
	ts.Setenv(args[0], readField(ts, args[1], args[2]))
}

// readField follows a path such as runs.0.digest. The file may be stdout, and a
// .jsonl file reads as a list of its lines.
func readField(ts *testscript.TestScript, file, path string) string {
	text := ts.ReadFile(file)
	if strings.HasSuffix(file, ".jsonl") {
		text = "[" + strings.ReplaceAll(strings.TrimSpace(text), "\n", ",") + "]"
	}
	value := json.RawMessage(text)
	for step := range strings.SplitSeq(path, ".") {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		if index, err := strconv.Atoi(step); err != nil {
			ts.Check(json.Unmarshal(value, &object))
			value = object[step]
		} else if ts.Check(json.Unmarshal(value, &list)); index < len(list) {
			value = list[index]
		} else {
			value = nil
		}
		if value == nil {
			ts.Fatalf("%s has no %s", file, path)
		}
	}
	if value[0] == '"' {
		ts.Check(json.Unmarshal(value, &text))
		return text
	}
	return string(value)
}

// replace FILE PATTERN TEXT replaces the first match of a pattern in a file.
func replaceText(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: replace FILE PATTERN TEXT")
	}
	text := ts.ReadFile(args[0])
	match := regexp.MustCompile(args[1]).FindStringIndex(text)
	if match == nil {
		ts.Fatalf("%s does not match %s", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text[:match[0]]+args[2]+text[match[1]:]), 0o644))
}

// interrupt FILE PROGRAM ARGS... runs a program until a file exists, and then
// presses Ctrl-C. The program must exit with status 130.
func interruptProgram(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: interrupt FILE PROGRAM ARGS...")
	}
	program := exec.Command(args[1], args[2:]...)
	program.Dir, program.Stdout, program.Stderr = ts.MkAbs("."), ts.Stdout(), ts.Stderr()
	ts.Check(program.Start())
	exited := make(chan error, 1)
	go func() { exited <- program.Wait() }()
	for _, err := os.Stat(ts.MkAbs(args[0])); err != nil && len(exited) == 0; _, err = os.Stat(ts.MkAbs(args[0])) {
		time.Sleep(5 * time.Millisecond)
	}
	ts.Check(program.Process.Signal(os.Interrupt))
	if err := <-exited; program.ProcessState.ExitCode() != 130 {
		ts.Fatalf("the exit status is not 130: %v", err)
	}
}

// mktape FILE PRESET saves four days of a synthetic market.
func makeTape(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: mktape FILE PRESET")
	}
	generator, ok := market.Preset(args[1])
	if !ok {
		ts.Fatalf("there is no preset %s", args[1])
	}
	ts.Check(archive.Save(ts.MkAbs(args[0]), generator.Tape(1, 0, market.Days(3))))
}
