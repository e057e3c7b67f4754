package ingest

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/numeral"
)

const (
	maxLineBytes = 1 << 20
	// maxHeaderLine is how far down, below titles and notes, a header is sought.
	maxHeaderLine = 100
	separators    = ",;\t|"
)

var errNoHeader = errors.New("found no header")

// textTable reads delimited text a row at a time.
type textTable struct {
	*record
	columns choices
	lines   *bufio.Scanner
	// unterminated is true once a last row has come without a line end.
	unterminated, atEnd bool
	// pending is true while the first row of a file without a header waits to be
	// read. Titled is true if anything but empty lines came before it.
	pending, titled bool
	// doubt is what was guessed of the columns, and ticker is the symbol in yfinance's header.
	doubt, ticker string

	// splitter is fed one line at a time, so that a stray quote cannot swallow the file.
	splitter *csv.Reader
	feed     bytes.Reader
	// width counts the cells up to the header's last name.
	width int
}

// openText reads as far as the header, or the first row where there is none. Head
// is how the content begins. The error is a misfit for a header of no known
// format, and wraps errNoHeader when no line comes near to being either.
func openText(r *record, content io.Reader, head string, columns choices) (*textTable, error) {
	t := &textTable{record: r, columns: columns, lines: bufio.NewScanner(content)}
	t.lines.Buffer(make([]byte, 64<<10), maxLineBytes)
	t.lines.Split(t.splitLine)
	t.splitter = csv.NewReader(&t.feed)
	t.splitter.FieldsPerRecord, t.splitter.ReuseRecord, t.splitter.LazyQuotes = -1, true, true

	titled, damagedLine := false, 0
	// wrong is what is amiss with the widest line that names a field.
	var wrong error
	wrongWidth, wordsWidth := 0, 0
	for t.line < maxHeaderLine && t.scan() {
		for _, separator := range separators {
			t.splitter.Comma, t.numbers = separator, numeral.NewReader(separator)
			// Trimming would take a tab for a space, and lose an empty cell.
			t.splitter.TrimLeadingSpace = separator != '\t'
			if t.split() != nil || t.filled() < 2 {
				continue
			}
			t.width = t.filled()
			if isHeader, err := t.bind(t.cells[:t.width], columns); isHeader {
				return t, err
			}
			if !t.hasNumber() {
				if l, _ := layoutOf(t.cells[:t.width]); l.misfit() != nil && t.width > wrongWidth {
					wrong, wrongWidth = l.misfit(), t.width
				}
				wordsWidth = t.width
				continue
			}
			if t.isNumbering() {
				continue
			}
			// Under a header, only the columns of a bar are plain enough to guess, and only if it names no field.
			bound := t.width > wrongWidth && t.bindFirstRow(head)
			if t.pending = bound && (t.doubt == "" || !t.isSnapshot() || t.width != wordsWidth); t.pending {
				if t.titled = titled; damagedLine > 0 && damagedLine < t.line {
					return nil, fmt.Errorf("%s: the line is full of numbers, but not a row like those below; correct or delete it", t.at(damagedLine))
				}
				return t, nil
			}
			if damagedLine == 0 && t.isMostlyNumbers() {
				damagedLine = t.line
			}
		}
		titled = titled || len(bytes.Trim(t.lines.Bytes(), separators+" ")) > 0
	}
	switch err := t.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("%w before line %d, which is over the limit of %d MiB", errNoHeader, t.line+1, maxLineBytes>>20)
	case err != nil:
		return nil, unreadable(t.name, err)
	case wrong != nil:
		return nil, wrong
	case t.line == 0:
		return nil, fmt.Errorf("%w, as the file is empty", errNoHeader)
	}
	return nil, fmt.Errorf("%w in its first %s", errNoHeader, count(t.line, "line"))
}

// bindFirstRow reports whether the line is data, in a shape that can be read.
func (t *textTable) bindFirstRow(head string) (bound bool) {
	sample := func() [][]string {
		rows := [][]string{slices.Clone(t.cells)}
		lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(head), "\n")
		// The last line may be cut off.
		for i := t.line; i < min(len(lines)-1, t.line+shapeRows); i++ {
			if t.splitText([]byte(lines[i])) == nil && len(t.cells) == len(rows[0]) {
				rows = append(rows, slices.Clone(t.cells))
			}
		}
		t.cells = slices.Clone(rows[0])
		return rows
	}
	bound, t.doubt = t.bindShape(t.width, sample, t.columns)
	return bound && t.startsLikeData() && (!t.isTimed() || isNumeric(t.cell(fieldTime)+t.cell(fieldDate)+t.cell(fieldEndTime)) || t.columns.chose(fieldTime) || t.columns.chose(fieldDate))
}

func (t *textTable) hasNumber() bool { return slices.ContainsFunc(t.cells, isNumeric) }

// isNumbering knows the header that pandas gives to columns without names.
func (t *textTable) isNumbering() bool {
	names := t.cells[:t.width]
	if names[0] == "" {
		names = names[1:]
	}
	for i, name := range names {
		if name != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

func (t *textTable) isMostlyNumbers() bool {
	numbers := 0
	for _, cell := range t.cells {
		if cell != "" && isDigit(cell[0]) {
			numbers++
		}
	}
	return 2*numbers > t.width
}

// splitLine ends a line at LF, CRLF or CR.
func (t *textTable) splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end, searched := bytes.IndexByte(data, '\n'), data
	if end >= 0 {
		searched = data[:end]
	}
	if cr := bytes.IndexByte(searched, '\r'); cr >= 0 {
		end = cr
	}
	switch {
	case end < 0 && atEOF && len(data) > 0:
		t.atEnd = true
		return len(data), data, nil
	case end < 0, end == len(data)-1 && data[end] == '\r' && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end], nil
	}
	return end + 1, data[:end], nil
}

// scan moves to the next line. After a failed read it drops what is left, which
// would be reported as a bad row and hide the cause.
func (t *textTable) scan() bool {
	if !t.lines.Scan() || t.lines.Err() != nil {
		return false
	}
	t.line++
	return true
}

func (t *textTable) split() error { return t.splitText(t.lines.Bytes()) }

func (t *textTable) splitText(line []byte) (err error) {
	if bytes.IndexByte(line, '"') < 0 {
		rest := string(line)
		for t.cells = t.cells[:0]; ; {
			end := strings.IndexByte(rest, byte(t.splitter.Comma))
			if end < 0 {
				break
			}
			t.cells, rest = append(t.cells, rest[:end]), rest[end+1:]
		}
		t.cells = append(t.cells, rest)
	} else {
		t.feed.Reset(line)
		if t.cells, err = t.splitter.Read(); err != nil {
			return err
		}
	}
	for i, cell := range t.cells {
		t.cells[i] = strings.TrimSpace(cell)
	}
	return nil
}

// filled counts the cells up to the last that is not empty.
func (t *textTable) filled() int {
	n := len(t.cells)
	for n > 0 && t.cells[n-1] == "" {
		n--
	}
	return n
}

func (t *textTable) next() error {
	for t.pending || t.scan() {
		t.pending = false
		if err := t.split(); err != nil {
			return t.errorf("%w; correct its quotes", err)
		}
		filled := t.filled()
		if filled == 0 || isRemark(t.cells[0]) {
			continue
		}
		if !t.startsLikeData() {
			if skipped, err := t.skipHeader(); err != nil {
				return err
			} else if skipped {
				continue
			}
		}
		switch {
		case len(t.cells) < t.width:
			return t.errorf("the row has %s and the header %d; complete or delete it, or copy the file again if it was cut off", count(len(t.cells), "cell"), t.width)
		case filled > t.width:
			return t.errorf("the row has %d cells and the header %d; put quotes around values that contain %q", filled, t.width, t.splitter.Comma)
		}
		t.unterminated = t.atEnd
		return nil
	}
	switch err := t.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		t.line++
		return t.errorf("the line is over the limit of %d MiB; delete it, or export the file again", maxLineBytes>>20)
	case err != nil:
		return unreadable(t.name, err)
	}
	return io.EOF
}

// skipHeader takes the header of each of several files that were joined end to
// end, and passes over the two more lines that yfinance gives a header.
func (t *textTable) skipHeader() (bool, error) {
	if first := t.cells[0]; first == "Ticker" && t.line == 2 || strings.HasPrefix(first, "Date") && t.line == 3 && t.filled() == 1 {
		if first == "Ticker" && t.has(fieldClose) && len(t.cells) >= t.layout[fieldClose] {
			t.ticker = t.cell(fieldClose)
		}
		return true, nil
	}
	before := t.format()
	isHeader, err := t.bind(t.cells[:t.filled()], t.columns)
	if isHeader {
		t.width = t.filled()
	}
	if err == nil && t.format() != before {
		err = t.errorf("a table of another format begins here; give it a file of its own")
	}
	return isHeader, err
}

// startsLikeData spares nearly every row the comparison with column names.
func (t *textTable) startsLikeData() bool {
	position := cmp.Or(t.layout[fieldClose], t.layout[fieldBlock], t.layout[fieldInAmount0], t.layout[fieldSqrtPrice], t.layout[fieldToken0Price], t.layout[fieldToken1Price], t.layout[fieldTick])
	return position > 0 && position <= len(t.cells) && isNumeric(strings.TrimPrefix(t.cells[position-1], "-"))
}

// isRemark knows comments, and the fence around a table copied from Markdown.
// A spreadsheet's #N/A or ##### is a lost value, not a comment.
func isRemark(firstCell string) bool {
	return firstCell == "#" || strings.HasPrefix(firstCell, "# ") || strings.HasPrefix(firstCell, "```")
}
