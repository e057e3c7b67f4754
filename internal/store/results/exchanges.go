package results

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ExchangesDir holds a transcript for each run that has a language model.
const ExchangesDir = "exchanges"

// ExchangesPath is where one run's is.
func ExchangesPath(dir, runID string) string { return filepath.Join(dir, ExchangesDir, runID+".jsonl") }

// adoptExchanges copies a run's transcript, if it has one. A model answers
// differently each time, so it must come from the folder that the run comes from.
func (f *Folder) adoptExchanges(from, runID string) error {
	if _, err := os.Stat(ExchangesPath(from, runID)); errors.Is(err, fs.ErrNotExist) || from == f.dir {
		return nil
	}
	if err := os.MkdirAll(f.path(ExchangesDir), 0o777); err != nil {
		return err
	}
	return writeAtomically(ExchangesPath(f.dir, runID), synced, copyOf(ExchangesPath(from, runID)))
}
