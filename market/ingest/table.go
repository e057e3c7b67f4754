package ingest

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxLineBytes = 1 << 20
	// maxHeaderLine is how far down, below titles and notes, a header is sought.
	maxHeaderLine = 100
	separators    = ",;\t|"
)

var errNoHeader = errors.New("found no header")

// table reads delimited text a row at a time, and finds cells by column name.
type table struct {
	name  string
	lines *bufio.Scanner
	// line counts from 1, as an editor does.
	line int
	// unterminated is true once a last row has come without a line end.
	unterminated, atEnd bool

	// splitter is fed one line at a time, so that a stray quote cannot swallow the file.
	splitter *csv.Reader
	feed     bytes.Reader

	// columns are the names wanted, and indexes their places in a row.
	columns []string
	indexes []int
	// width counts the cells up to the header's last name.
	width int
	cells []string
}

// openTable reads as far as the header that names the columns. Its error wraps
// errNoHeader when no line comes near to being one.
func openTable(name string, content io.Reader, columns []string) (*table, error) {
	t := &table{name: name, columns: columns}
	t.lines = bufio.NewScanner(transform.NewReader(content, textunicode.BOMOverride(transform.Nop)))
	t.lines.Buffer(make([]byte, 64<<10), maxLineBytes)
	t.lines.Split(t.splitLine)
	t.splitter = csv.NewReader(&t.feed)
	t.splitter.FieldsPerRecord, t.splitter.ReuseRecord, t.splitter.LazyQuotes = -1, true, true

	for t.line < maxHeaderLine && t.scan() {
		for _, separator := range separators {
			t.splitter.Comma = separator
			// Trimming would take a tab for a space, and lose an empty cell.
			t.splitter.TrimLeadingSpace = separator != '\t'
			if t.split() == nil && t.isHeader() {
				return t, t.bind()
			}
		}
	}
	switch err := t.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("%w before line %d, which is over the limit of %d MiB", errNoHeader, t.line+1, maxLineBytes>>20)
	case err != nil:
		return nil, unreadable(name, err)
	case t.line == 0:
		return nil, fmt.Errorf("%w, as the file is empty", errNoHeader)
	}
	return nil, fmt.Errorf("%w in its first %s", errNoHeader, count(t.line, "line"))
}

// splitLine ends a line at LF, CRLF or CR.
func (t *table) splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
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
func (t *table) scan() bool {
	if !t.lines.Scan() || t.lines.Err() != nil {
		return false
	}
	t.line++
	return true
}

func (t *table) split() (err error) {
	t.cells = nil
	if len(t.lines.Bytes()) == 0 {
		return nil
	}
	t.feed.Reset(t.lines.Bytes())
	if t.cells, err = t.splitter.Read(); err != nil {
		return err
	}
	for i, cell := range t.cells {
		t.cells[i] = strings.TrimSpace(cell)
	}
	return nil
}

// isHeader reports whether the line names most of the columns. One that lacks a
// few is a header with a fault, and must not pass for a title.
func (t *table) isHeader() bool {
	found := 0
	for _, column := range t.columns {
		if slices.ContainsFunc(t.cells, func(cell string) bool { return sameName(cell, column) }) {
			found++
		}
	}
	return 2*found > len(t.columns)
}

func (t *table) bind() error {
	t.indexes = t.indexes[:0]
	var missing []string
	for _, column := range t.columns {
		matches := func(cell string) bool { return sameName(cell, column) }
		index := slices.IndexFunc(t.cells, matches)
		if index < 0 {
			missing = append(missing, column)
		} else if slices.ContainsFunc(t.cells[index+1:], matches) {
			return t.errorf("two columns are named %s; delete or rename one", column)
		}
		t.indexes = append(t.indexes, index)
	}
	if len(missing) > 0 {
		return t.errorf("the header lacks %s; export the file again with every column", strings.Join(missing, ", "))
	}
	t.width = t.filled()
	return nil
}

// filled counts the cells up to the last that is not empty.
func (t *table) filled() int {
	n := len(t.cells)
	for n > 0 && t.cells[n-1] == "" {
		n--
	}
	return n
}

// next moves to the next row of data, and returns io.EOF after the last.
func (t *table) next() error {
	for t.scan() {
		if err := t.split(); err != nil {
			return t.errorf("%w; correct its quotes", err)
		}
		filled := t.filled()
		switch {
		case filled == 0 || isRemark(t.cells[0]):
		case !t.startsLikeData() && t.isHeader():
			// Files that were joined end to end keep each one's header.
			if err := t.bind(); err != nil {
				return err
			}
		case len(t.cells) < t.width:
			return t.errorf("the row has %s and the header %d; complete or delete it, or copy the file again if it was cut off", count(len(t.cells), "cell"), t.width)
		case filled > t.width:
			return t.errorf("the row has %d cells and the header %d; put quotes around values that contain %q", filled, t.width, t.splitter.Comma)
		default:
			t.unterminated = t.atEnd
			return nil
		}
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

// startsLikeData spares nearly every row the comparison with column names.
func (t *table) startsLikeData() bool {
	i := t.indexes[0]
	return i < len(t.cells) && t.cells[i] != "" && isDigit(t.cells[i][0])
}

// isRemark knows comments, and the fence around a table copied from Markdown.
// A spreadsheet's #N/A or ##### is a lost value, not a comment.
func isRemark(firstCell string) bool {
	return firstCell == "#" || strings.HasPrefix(firstCell, "# ") || strings.HasPrefix(firstCell, "```")
}

// cell returns the row's value for the column at that place in t.columns.
func (t *table) cell(column int) string { return t.cells[t.indexes[column]] }

func (t *table) place() place { return place{t.name, t.line} }

func (t *table) errorf(format string, arguments ...any) error {
	return fmt.Errorf("%s: %w", t.place(), fmt.Errorf(format, arguments...))
}

// cellError reports a value, followed by what is wrong with it.
func (t *table) cellError(column int, problem error) error {
	return t.errorf("%s %.60q %w", t.columns[column], t.cell(column), problem)
}

// place is a line of a file.
type place struct {
	file string
	line int
}

func (p place) String() string { return fmt.Sprintf("%s, line %d", p.file, p.line) }

// sameName compares letters and digits only, in any case: "Close Tick" and
// close_tick both name closeTick.
func sameName(cell, column string) bool {
	const longest = 64
	return len(cell) <= longest && strings.EqualFold(column, strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, cell))
}
