package commands

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/vbauerster/mpb/v8"
)

// console is where a command speaks: results on standard output, and everything
// else on standard error.
type console struct {
	stdout, stderr io.Writer
	// page is --report, for the commands that have it.
	page pageFlag
	json bool
	// underBar takes the notes while a progress bar is drawn, whose next drawing would erase them.
	underBar atomic.Pointer[mpb.Progress]
}

// print writes a command's one result: the document under --json, and otherwise
// whatever text writes. An error in writing is reported here, so text may ignore it.
func (c *console) print(document any, text func(w io.Writer)) error {
	if !c.json {
		buffer := bufio.NewWriter(c.stdout)
		text(buffer)
		return buffer.Flush()
	}
	encoder := json.NewEncoder(c.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// note writes a line that is not part of the result.
func (c *console) note(format string, args ...any) {
	w := c.stderr
	if display := c.underBar.Load(); display != nil {
		w = display
	}
	fmt.Fprintf(w, format+"\n", args...)
}

func (c *console) warn(format string, args ...any) {
	c.note("warning: "+format, args...)
}

func (c *console) warnAll(warnings []string) {
	for _, warning := range warnings {
		c.warn("%s", warning)
	}
}
