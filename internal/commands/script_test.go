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

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bardo-sim/bardo/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"bardo": func() { cli.Main() }})
}

// TestScripts plays each transcript in testdata. Beside testscript's own
// commands, a transcript may use those below.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status":  expectStatus,
			"field":   expectField,
			"capture": captureField,
			"replace": replaceText,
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
