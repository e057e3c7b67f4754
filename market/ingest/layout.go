package ingest

import (
	"cmp"
	"slices"
	"strings"
)

// layout says where in a row each field is, counting from 1. It is 0 for a
// field that is absent.
type layout [fieldCount]int

func (l *layout) has(f field) bool { return l[f] > 0 }

func (l *layout) hasAny(fields ...field) bool { return slices.ContainsFunc(fields, l.has) }

func (l *layout) isTimed() bool { return l.hasAny(fieldTime, fieldDate, fieldEndTime) }

// layoutOf reads a header. Twins are the fields whose name it has twice.
func layoutOf(header []string) (l layout, twins []field) {
	var ranks [fieldCount]int
	value, unknown := 0, 0
	for i, name := range spelledOut(header) {
		switch m, known := meaningOf(name); {
		case !known && slices.Contains([]string{"value", "valueusd"}, keyOf(name)):
			value = i + 1
		case name == otherKeys:
			unknown = len(header)
		case !known:
			unknown += min(len(name), 1)
		case !l.has(m.field) || m.rank < ranks[m.field]:
			l[m.field], ranks[m.field] = i+1, m.rank
			twins = slices.DeleteFunc(twins, func(f field) bool { return f == m.field })
		case m.rank == ranks[m.field]:
			twins = append(twins, m.field)
		}
	}
	// A value could be anything, so it is a price only beside times and at most one note.
	if unknown <= 1 && slices.Max(l[fieldEndTime+1:]) == 0 {
		l[fieldPrice] = value
	}
	l.settle()
	// pandas leaves its index of times without a name, and yfinance calls it Price.
	if l[fieldClose] > 1 && !l.isTimed() && !l.has(fieldBlock) && (header[0] == "" || header[0] == "Price") {
		l[fieldTime] = 1
	}
	return l, twins
}

// settle makes a start the time, and a price the close where there is no other.
func (l *layout) settle() {
	l[fieldTime] = cmp.Or(l[fieldStartTime], l[fieldTime])
	if l[fieldClose] = cmp.Or(l[fieldClose], l[fieldPrice]); l[fieldClose] != l[fieldPrice] {
		l[fieldPrice] = 0
	}
}

// spelledOut expands initials, which mean something only as a set: those of a
// bar, or of a trade.
func spelledOut(header []string) []string {
	var initials string
	for _, name := range header {
		if name = strings.TrimPrefix(name, "mid."); len(name) == 1 {
			initials += name
		}
	}
	hasAll := func(letters string) bool { return strings.Trim(letters, strings.ToLower(initials)) == "" }
	var fields map[string]field
	switch {
	case hasAll("ohlc"):
		fields = map[string]field{"t": fieldTime, "o": fieldOpen, "h": fieldHigh, "l": fieldLow, "c": fieldClose, "v": fieldVolume}
		if strings.Contains(initials, "t") {
			fields["T"] = fieldEndTime
		}
	case hasAll("pq") && strings.Contains(initials, "T"):
		fields = map[string]field{"T": fieldTime, "p": fieldPrice, "q": fieldVolume, "a": fieldID}
	default:
		return header
	}
	header = slices.Clone(header)
	for i, name := range header {
		name = strings.TrimPrefix(name, "mid.")
		f, known := fields[name]
		if !known {
			f, known = fields[strings.ToLower(name)]
		}
		if known {
			header[i] = f.String()
		}
	}
	return header
}
