package document

import (
	"encoding/base64"
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/view/figure"
)

// saying has the text wherever a document can hold any.
func saying(text string) *Document {
	d := &Document{Title: text, Byline: text}
	s := d.Section(text)
	s.Lead(text)
	s.Say("%s", text)
	s.Lack("%s", text)
	s.Warn([]string{text})
	s.List([]string{text})
	s.Shell(text)
	s.Blocks = append(s.Blocks, Block{Terms: []Term{{text, text}}})
	s.Draw("picture", text, text, figure.Figure{Panels: []figure.Panel{{Title: text}}})
	table := s.Table("numbers", text, text, text)
	table.Note, table.Wordy = text, true
	table.Row(text, Cell{Text: text})
	return d
}

func TestTextStaysTextInHTML(t *testing.T) {
	var plain, hostile strings.Builder
	require.NoError(t, saying("a-word-as-long-as-the-other").WriteHTML(&plain))
	require.NoError(t, saying(`"><script>x</script>`).WriteHTML(&hostile))
	for _, mark := range []string{"<", ">", `"`} {
		assert.Equal(t, strings.Count(plain.String(), mark), strings.Count(hostile.String(), mark), mark)
	}
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	for text, want := range map[string]string{
		"<img src=x>":           `\<img src=x\>`,
		"![a](http://b.c)":      `!\[a\](http:/\/b.c)`,
		"a | b\n\n# c":          `a \| b \# c`,
		"*a* `b` _c_ ~d~ &amp;": "\\*a\\* \\`b\\` \\_c\\_ \\~d\\~ \\&amp;",
		"- item":                `\- item`,
		"12. item":              `12\. item`,
		"www.b.c":               `www\.b.c`,
		"d_z is -0.5 (small)":   "d_z is -0.5 (small)",
	} {
		assert.Equal(t, want, literal(text))
	}

	var md strings.Builder
	require.NoError(t, saying("<b>```").WriteMarkdown(&md, func(f *Figure) string { return f.Name + ".svg" }))
	outside := strings.Replace(md.String(), "````sh\n<b>```\n````", "", 1)
	assert.NotContains(t, outside, "<b>")
	assert.NotContains(t, outside, "``")
	assert.Contains(t, outside, "](picture.svg)")
}

func TestTextStaysTextInLaTeX(t *testing.T) {
	var tex strings.Builder
	require.NoError(t, saying("\\input{a}&%\n\n$_^").WriteLaTeX(&tex))
	// The title, the note, two headings and two cells.
	assert.Equal(t, 6, strings.Count(tex.String(), `\textbackslash{}input\{a\}\&\%  \$\_\textasciicircum{}`))
	assert.NotContains(t, tex.String(), `\input`)
}

func TestAWideTableIsDividedEvenlyAndKeepsEveryColumn(t *testing.T) {
	table := (&Document{}).Section("").Table("", "", "Arm", "a", "b", "c", "d")
	number := Cell{Text: "-0.0822 [-0.1, 0.0]", Numeric: true}
	table.Row("Full Bardo", number, number, number, number)
	places := func(r room) (all [][]int) {
		for _, p := range table.parts(r) {
			all = append(all, p.Places)
		}
		return all
	}
	assert.Equal(t, [][]int{{0, 1, 2, 3, 4}}, places(onDesk))
	assert.Equal(t, [][]int{{0, 1, 2}, {0, 3, 4}}, places(onPaper), "three and one would fit too")
	assert.Equal(t, [][]int{{0, 1}, {0, 2}, {0, 3}, {0, 4}}, places(room{width: 5}))
}

func TestAPageHoldsItsFiguresAndTablesAsFiles(t *testing.T) {
	d := &Document{Byline: "Run"}
	s := d.Section("")
	s.Draw("picture", "Its title", "How to read it.", figure.Figure{Panels: []figure.Panel{{}}})
	table := s.Table("numbers", "", "Arm", "Gap [95% interval]")
	table.Limit = 1
	table.Row("=a", Cell{Text: "-0.333 [-1, 2]", Numeric: true, Value: new(-1.0 / 3), Low: new(-1.0), High: new(2.0)})
	table.Row("b", Cell{Text: "n/a", Numeric: true})

	var html strings.Builder
	require.NoError(t, d.WriteHTML(&html))
	files := map[string]string{}
	for _, link := range regexp.MustCompile(`download="(.*?)" href="data:.*?base64,(.*?)"`).FindAllStringSubmatch(html.String(), -1) {
		file, err := base64.StdEncoding.DecodeString(link[2])
		require.NoError(t, err)
		files[link[1]] = string(file)
	}
	assert.Equal(t, "Arm,Gap,Gap: low,Gap: high\n'=a,-0.3333333333333333,-1,2\nb,,,\n", files["numbers.csv"])
	assert.Contains(t, files["numbers.tex"], `=a & $-$0.333 [$-$1, 2] \tabularnewline`)
	assert.Regexp(t, `(?s)\A<svg .*>Its title<.*>How to read it.<.*>From Bardo: Run<`, files["picture.svg"])
}

func text(t *testing.T, d *Document) string {
	var out strings.Builder
	require.NoError(t, d.WriteText(&out))
	return out.String()
}

func TestTextStaysTextInATerminal(t *testing.T) {
	d := saying("a\x1b[2J\r\n\u009b\u202eb")
	d.Sections[0].Table("grid", "", d.Title, d.Title).Row(d.Title, Cell{Text: d.Title})
	got := text(t, d)
	assert.Contains(t, got, `a\x1b[2J  \u009b\u202eb`)
	assert.NotRegexp(t, "[^ -~\n]", got)
}

func TestATableOfAnyShapeFitsATerminalAndLosesNoWord(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var all []string
		phrase := func(most int) string {
			from := len(all)
			for range 1 + random.IntN(most) {
				all = append(all, fmt.Sprint("w", len(all)))
			}
			return strings.Join(all[from:], " ")
		}
		d := &Document{}
		table := d.Section("").Table("", phrase(40), phrase(3))
		for range 1 + random.IntN(20) {
			table.Columns = append(table.Columns, phrase(4))
		}
		for range 3 {
			var cells []Cell
			for column := range table.Columns[1:] {
				cells = append(cells, Cell{Text: phrase([]int{2, 2, 30}[column%3]), Numeric: column%3 < 2})
			}
			table.Row(phrase(12), cells...)
		}
		got := text(t, d)
		require.Subset(t, strings.Fields(got), all)
		for line := range strings.SplitSeq(got, "\n") {
			require.LessOrEqual(t, len(line), TextWidth, got)
		}
	}
}

func TestNumbersLineUpWhateverFollowsThem(t *testing.T) {
	d := &Document{}
	table := d.Section("").Table("", "Title", "", "Gap")
	for _, number := range []string{"+1.5* [1, 2]", "-10.5", "0.5 [-10, 11]"} {
		table.Row("a", Cell{Text: number, Numeric: true})
	}
	assert.Equal(t, "Title\n                 Gap\n  a   +1.5* [1, 2]\n  a  -10.5\n  a    0.5 [-10, 11]\n", text(t, d))
}

func TestAFailedWriteIsReported(t *testing.T) {
	reader, writer := io.Pipe()
	require.NoError(t, reader.Close())
	assert.ErrorIs(t, saying("word").WriteText(writer), io.ErrClosedPipe)
}

func TestCSVHasEveryDigitAndNoFormula(t *testing.T) {
	d := &Document{Title: " =1+1"}
	table := d.Section("").Table("numbers", "", "Arm", "@sum", "Note")
	table.Limit = 1
	table.Row("-a", Cell{Text: "-0.333", Numeric: true, Value: new(-1.0 / 3), Low: new(-1.0), High: new(2e-7)}, Cell{Text: "+b"})
	table.Row("b", Cell{Text: "n/a", Numeric: true}, Cell{Text: "one, \"two\""})

	var text strings.Builder
	require.NoError(t, d.WriteCSV(&text))
	lines, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, [][]string{
		{"table", "row", "column", "value", "low", "high", "text"},
		{"report", "title", "", "", "", "", "' =1+1"},
		{"numbers", "'-a", "'@sum", "-0.3333333333333333", "-1", "2e-07", ""},
		{"numbers", "'-a", "Note", "", "", "", "'+b"},
		{"numbers", "b", "'@sum", "", "", "", ""},
		{"numbers", "b", "Note", "", "", "", "one, \"two\""},
	}, lines)
	assert.Len(t, table.Shown(), 1)
}
