package commands

import (
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// counter is a progress bar over things that are counted. It is drawn only on a terminal.
type counter struct {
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
	return &counter{display, display.AddBar(int64(total-earlier),
		mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(label),
		mpb.AppendDecorators(decor.NewPercentage("%d, "), decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left")),
	), earlier}
}

func (c *counter) set(done uint64) { c.bar.SetCurrent(int64(done - c.earlier)) }

func (c *counter) close() {
	c.bar.Abort(true)
	c.display.Wait()
}
