package document

import (
	"fmt"
	"io"
	"regexp"
	"strings"
)

// WriteMarkdown writes GitHub's Markdown. Link gives the address of a figure's
// picture; if it is nil, figures are left out.
func (d *Document) WriteMarkdown(w io.Writer, link func(*Figure) string) error {
	paragraphs := []string{"# " + literal(d.Title), literal(d.Byline)}
	for _, s := range d.Sections {
		var own []string
		for _, b := range s.Blocks {
			if b.Figure == nil || link != nil {
				own = append(own, b.markdown(link))
			}
		}
		if s.Title != "" && len(own) > 0 {
			paragraphs = append(paragraphs, "## "+literal(s.Title))
		}
		paragraphs = append(paragraphs, own...)
	}
	_, err := io.WriteString(w, strings.Join(paragraphs, "\n\n")+"\n")
	return err
}

func (b Block) markdown(link func(*Figure) string) string {
	switch {
	case b.Lead != "":
		return "**" + literal(b.Lead) + "**"
	case b.Aside != "":
		return "*" + literal(b.Aside) + "*"
	case b.Warnings != nil:
		return "> **Warnings**\n>\n" + list("> - ", b.Warnings)
	case b.Points != nil:
		return list("- ", b.Points)
	case b.Terms != nil:
		lines := make([]string, len(b.Terms))
		for i, term := range b.Terms {
			lines[i] = "- *" + literal(term.Word) + "*: " + literal(term.Meaning)
		}
		return strings.Join(lines, "\n")
	case b.Commands != nil:
		commands, fence := strings.Join(b.Commands, "\n"), "```"
		for strings.Contains(commands, fence) {
			fence += "`"
		}
		return fence + "sh\n" + commands + "\n" + fence
	case b.Figure != nil:
		f := b.Figure
		// The picture says how to read it.
		return fmt.Sprintf("![%s](%s)\n\n**Figure %d. %[1]s.**", literal(f.Title), link(f), f.Number)
	case b.Table != nil:
		return b.Table.markdown()
	}
	return literal(b.Text)
}

func list(bullet string, items []string) string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = bullet + literal(item)
	}
	return strings.Join(lines, "\n")
}

func (t *Table) markdown() string {
	var text strings.Builder
	text.WriteString(strings.TrimSpace(fmt.Sprintf("**Table %d. %s.** %s", t.Number, literal(t.Title), literal(t.Note))) + "\n")
	line := func(cell func(column int) string) {
		text.WriteString("\n|")
		for column := range t.Columns {
			text.WriteString(" " + cell(column) + " |")
		}
	}
	line(func(column int) string { return literal(t.Columns[column]) })
	line(func(column int) string {
		if t.numeric(column) {
			return "--:"
		}
		return "---"
	})
	for _, row := range t.Shown() {
		line(func(column int) string {
			if row[column].Numeric {
				return row[column].Text
			}
			return literal(row[column].Text)
		})
	}
	return text.String()
}

// markup matches what could begin or end markup, up to the character to escape:
// anywhere, an underscore outside a word, a bare link, and a list or rule at the start.
var markup = regexp.MustCompile("[\\\\`*\\[\\]<>|&~$#@]|\\b_+|_+\\b|://|(?i:www)\\.|^[-+=]|^\\d+[.)]")

// literal makes text safe for one line of Markdown.
func literal(text string) string {
	return markup.ReplaceAllStringFunc(strings.Join(strings.Fields(text), " "), func(match string) string {
		if match[0] == '_' {
			return strings.Repeat(`\_`, len(match))
		}
		return match[:len(match)-1] + `\` + match[len(match)-1:]
	})
}
