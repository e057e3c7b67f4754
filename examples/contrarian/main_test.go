package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bardo-sim/bardo/bardotest"
)

func TestItIsFair(t *testing.T) {
	if err := bardotest.CheckDreamer(t.Context(), contrarian{}); err != nil {
		t.Fatal(err)
	}
}

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"contrarian": main}) }

func TestItHasTheCommandLine(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }
