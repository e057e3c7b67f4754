package commands

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/report"
)

// leave writes the page that goes with a result which is already saved, and returns
// its path. It only ever warns, since no drawing is worth a failed experiment.
func (c *console) leave(path string, build func() (*document.Document, error)) (written string) {
	// An earlier page would be about other results.
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.warn("%s is out of date, and cannot be replaced: %v.", path, err)
		return ""
	}
	if c.skipPage {
		return ""
	}
	err := func() (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("drawing it panicked: %v", cause)
			}
		}()
		d, err := build()
		if err != nil {
			return err
		}
		return results.Save(path, d.WriteHTML)
	}()
	if err != nil {
		c.warn("The results are saved, but %s is not: %v. 'bardo report' may say more.", path, err)
		return ""
	}
	return path
}

// leavePage writes a finished folder's report.html. A result that is only published
// again keeps the page that it has, which may show ablations.
func (c *console) leavePage(found *experiment.Conclusion) (written string) {
	path := filepath.Join(found.Dir, results.PageFile)
	if _, err := os.Stat(path); err == nil && found.Again {
		return path
	}
	return c.leave(path, func() (*document.Document, error) {
		if err := report.LeaveLineage(found); err != nil {
			return nil, err
		}
		return report.Of(found, report.Page)
	})
}
