package commands

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/bardo-sim/bardo/internal/store/results"
	"github.com/bardo-sim/bardo/internal/study/experiment"
	"github.com/bardo-sim/bardo/internal/view/document"
	"github.com/bardo-sim/bardo/internal/view/report"
)

// console is where a command speaks: results on standard output, and everything
// else on standard error.
type console struct {
	stdout, stderr io.Writer
	json           bool
	progressLines  bool
	// skipPage is --report json, for the commands that have it.
	skipPage bool
	// verbose asks for the whole summary of a result.
	verbose bool
	// warned holds the warnings that have been given, so that none is given twice.
	warned sync.Map
	// runner speaks through the console, and has the command's --workers.
	runner experiment.Runner
	// underBar takes the notes while a progress bar is drawn, whose next drawing would erase them.
	underBar atomic.Pointer[mpb.Progress]
}

func newConsole(stdout, stderr io.Writer) *console {
	c := &console{stdout: stdout, stderr: stderr}
	c.runner = experiment.Runner{Note: c.note, Watch: c.watch, Headline: report.Headline}
	return c
}

// print writes a command's one result: the answer under --json, and otherwise
// whatever text writes. An error in writing is reported here, so text may ignore it.
func (c *console) print(answer any, text func(w io.Writer)) error {
	if !c.json {
		buffer := bufio.NewWriter(c.stdout)
		text(buffer)
		return buffer.Flush()
	}
	return results.AsJSON(answer)(c.stdout)
}

// tell is print for a result that the view has put into words.
func (c *console) tell(answer any, words *document.Document) error {
	return c.print(answer, func(w io.Writer) { _ = words.WriteText(w) })
}

// note writes a line that is not part of the result.
func (c *console) note(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	if strings.HasPrefix(line, "warning: ") {
		if _, again := c.warned.LoadOrStore(line, true); again {
			return
		}
	}
	w := c.stderr
	if display := c.underBar.Load(); display != nil {
		w = display
	}
	fmt.Fprintln(w, line)
}

func (c *console) warn(format string, args ...any) {
	c.note("warning: "+format, args...)
}

func (c *console) warnAll(warnings []string) { c.runner.Warn(warnings...) }

const barSteps, barInterval = 1000, 100 * time.Millisecond

// watch draws a progress bar, but only on a terminal.
func (c *console) watch(p *experiment.Progress) (stop func()) {
	if c.progressLines {
		return c.writeProgress(p)
	}
	if !isDevice(c.stderr) {
		return func() {}
	}
	display := mpb.New(mpb.WithOutput(c.stderr), mpb.WithWidth(40))
	// A bar that is given its total later does not end by itself, so its last drawing comes after every note.
	bar := display.AddBar(0,
		mpb.PrependDecorators(decor.Any(func(decor.Statistics) string { return fmt.Sprintf("%d of %d %s", p.Done.Load(), p.Total, p.Things) })),
		mpb.AppendDecorators(decor.NewPercentage("%d, "), decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left")),
	)
	// What was done before the bar began says nothing of the time that is left.
	earlier := p.Share()
	bar.SetTotal(int64(barSteps*(1-earlier)), false)
	go func() {
		for ; !bar.Aborted(); time.Sleep(barInterval) {
			bar.SetCurrent(int64(barSteps * (p.Share() - earlier)))
		}
	}()
	c.underBar.Store(display)
	return func() {
		c.underBar.Store(nil)
		bar.Abort(true)
		display.Wait()
	}
}

// writeProgress writes a line at the start, at each interval and at the end. It writes
// even when nothing has moved, so that the pipe breaks if its reader has been killed.
func (c *console) writeProgress(p *experiment.Progress) (stop func()) {
	write := func() {
		c.note(`progress: {"things": %q, "done": %d, "total": %d, "share": %.4f}`, p.Things, p.Done.Load(), p.Total, p.Share())
	}
	write()
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(barInterval):
				write()
			}
		}
	}()
	return func() {
		done <- struct{}{}
		write()
	}
}

// isDevice is true of a terminal, and of nothing else whose output is read.
func isDevice(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
