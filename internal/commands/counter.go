package commands

import (
	"io"
	"os"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// counter is a progress bar over things that are counted. It is drawn only on a terminal.
type counter struct {
	console *console
	display *mpb.Progress
	bar     *mpb.Bar
	// earlier were done before the bar began, and say nothing of the time that is left.
	earlier uint64
}

func (c *console) counter(things string, earlier, total uint64) *counter {
	return c.labelledCounter(decor.CountersNoUnit("%d of %d "+things), earlier, total)
}

func (c *console) labelledCounter(label decor.Decorator, earlier, total uint64) *counter {
	display := mpb.New(mpb.WithOutput(c.stderr), mpb.WithWidth(40))
	// A bar that is given its total later does not end by itself, so its last drawing comes after every note.
	bar := display.AddBar(0,
		mpb.PrependDecorators(label),
		mpb.AppendDecorators(decor.NewPercentage("%d, "), decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left")),
	)
	bar.SetTotal(int64(total-earlier), false)
	if isDevice(c.stderr) {
		c.underBar.Store(display)
	}
	return &counter{c, display, bar, earlier}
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

func (c *counter) set(done uint64) { c.bar.SetCurrent(int64(done - c.earlier)) }

func (c *counter) close() {
	c.console.underBar.Store(nil)
	c.bar.Abort(true)
	c.display.Wait()
}
