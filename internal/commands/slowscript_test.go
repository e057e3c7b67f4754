//go:build integration

package commands_test

import "testing"

// TestSlowScripts plays the transcripts that run whole experiments.
func TestSlowScripts(t *testing.T) { playScripts(t, "testdata/slow") }
