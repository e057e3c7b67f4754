package ingest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// choice is the user's word on where one field is: under a name, at a position
// from 1, or with neither, nowhere.
type choice struct {
	field    field
	name     string
	position int
	// found is true once a header has had the name, and used once a table of a
	// format that reads the field has had it.
	found, used bool
}

// choices are Options.Columns, parsed.
type choices []choice

func parseColumns(description string) (choices, error) {
	var all choices
	for i, part := range strings.Split(description, ",") {
		name, where, assigned := strings.Cut(part, "=")
		if keyOf(name) == "" && !assigned {
			continue
		}
		m, known := meanings[keyOf(name)]
		if !known {
			var names []string
			for f := range fieldCount {
				names = append(names, f.String())
			}
			return nil, fmt.Errorf("cannot use %q in --columns; write FIELD=NAME or FIELD=NUMBER, as in time=Date,close=5, where FIELD is one of %s", part, strings.Join(names, ", "))
		}
		c := choice{field: m.field, name: strings.TrimSpace(where)}
		if position, err := strconv.Atoi(c.name); err == nil && position > 0 {
			c.name, c.position = "", position
		} else if !assigned {
			c.position = i + 1
		}
		for _, earlier := range all {
			if earlier.field == c.field || earlier.isSet() && c.isSet() && synonym(earlier.field) == c.field {
				return nil, fmt.Errorf("--columns gives %s twice; leave one out", earlier.field)
			}
		}
		all = append(all, c)
	}
	return all, nil
}

func (c choice) isSet() bool { return c.name != "" || c.position > 0 }

// synonym returns the other field for the same column, or else the field itself.
func synonym(f field) field {
	for _, both := range [...][2]field{{fieldTime, fieldStartTime}, {fieldClose, fieldPrice}} {
		if i := slices.Index(both[:], f); i >= 0 {
			return both[1-i]
		}
	}
	return f
}

// outranked maps a field to the one that is read in its place where a table has both.
var outranked = map[field]field{fieldVolumeETH: fieldVolumeUSD, fieldTick: fieldSqrtPrice, fieldID: fieldPool}

func (all choices) chose(f field) bool {
	return slices.ContainsFunc(all, func(c choice) bool { return c.field == f })
}

// apply lays the choices over a layout. A name applies to the files that have it,
// since one import may hold tables of several formats.
func (all choices) apply(l *layout, header []string) {
	for i := range all {
		c := &all[i]
		position := c.position
		if c.name != "" {
			position = 1 + slices.IndexFunc(header, func(name string) bool { return keyOf(name) == keyOf(c.name) })
			if position == 0 {
				continue
			}
			c.found = true
		}
		for f := range l {
			if l[f] == position {
				l[f] = 0
			}
		}
		if other := synonym(c.field); position > 0 || !all.chose(other) {
			l[other] = 0
		}
		l[c.field] = position
		if other, ok := outranked[c.field]; ok && position > 0 && !all.chose(other) {
			l[other] = 0
		}
	}
	l.settle()
}

func (all choices) markUsed(l *layout) {
	for i, c := range all {
		all[i].used = c.used || l.has(c.field) && l.reads(c.field)
	}
}

// checkUsed refuses a field that would otherwise be ignored.
func (all choices) checkUsed(paths []string) error {
	for _, c := range all {
		if c.isSet() && !c.used {
			return fmt.Errorf("--columns gives %s, which the kind of table in %s has no use for; leave it out", c.field, some(paths))
		}
	}
	return nil
}

// checkFound refuses a name that no file had, which is a slip of the user's.
func (all choices) checkFound(paths []string) error {
	for _, c := range all {
		if c.name != "" && !c.found {
			return fmt.Errorf("--columns takes %s from %q, but no header in %s has that name; correct it, or give the column's number", c.field, c.name, some(paths))
		}
	}
	return nil
}

// named reports whether a line has a name that the user gave.
func (all choices) named(header []string) bool {
	return slices.ContainsFunc(all, func(c choice) bool {
		return c.name != "" && slices.ContainsFunc(header, func(name string) bool { return keyOf(name) == keyOf(c.name) })
	})
}
