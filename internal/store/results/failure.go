package results

import (
	"os"
	"path/filepath"
)

// Failure is a run that could not be simulated. It is kept until the plan is assembled.
type Failure struct {
	RunID string `json:"runId"`
	// Error includes the stack of a panic.
	Error string `json:"error"`
	// Command simulates that run alone.
	Command string `json:"command"`
}

func failurePath(dir, runID string) string { return filepath.Join(dir, failuresDir, runID+".json") }

// RecordFailure keeps a failure, and returns the path of its file.
func (f *Folder) RecordFailure(failure Failure) (string, error) {
	path := failurePath(f.dir, failure.RunID)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	return path, writeThrough(temporary(path+f.shard.tag()), path, synced, AsJSON(failure))
}

// Failed reports whether a folder has a failure of the run.
func Failed(dir, runID string) bool {
	_, err := os.Stat(failurePath(dir, runID))
	return err == nil
}
