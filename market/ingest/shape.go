package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
)

// shapeRows is how many rows show the columns of a table without a header.
const shapeRows = 64

var (
	// These are the columns of Binance's klines and LEAN's bars that a tape needs.
	binanceLayout = layout{fieldTime: 1, fieldOpen: 2, fieldHigh: 3, fieldLow: 4, fieldClose: 5, fieldVolume: 6, fieldEndTime: 7, fieldVolumeUSD: 8}
	leanLayout    = layout{fieldTime: 1, fieldOpen: 2, fieldHigh: 3, fieldLow: 4, fieldClose: 5, fieldVolumeETH: 6}
	// leanTime is a time of day in milliseconds or, in files of hours and days, a date and time.
	leanTime  = regexp.MustCompile(`^(\d{1,8}(\.0+)?|\d{8} \d\d:\d\d)$`)
	clockTime = regexp.MustCompile(`^\d\d?:\d\d`)
)

// bindShape takes rows without a header, and reports whether they have a shape
// that is known, that the user has described, or that their values show. The
// doubt is for the user to check, and is empty where the shape is the usual one.
func (r *record) bindShape(width int, sample func() [][]string, columns choices) (bound bool, doubt string) {
	// A stamp is longer than any count of milliseconds in a day.
	const shortestStamp = 8
	var l layout
	inferred := false
	columns.apply(&l, nil)
	switch first := r.cells[0]; {
	case l.format() != unknownFormat:
	case width == 12 && isNumeric(first) && len(first) >= shortestStamp && len(r.cells[6]) >= shortestStamp:
		l = binanceLayout
	case width == 6 && leanTime.MatchString(first) && (!r.label.leanDay.IsZero() || strings.Contains(first, " ") || !r.isStamp(first) && !r.isStamp(r.cells[1])):
		l = leanLayout
	default:
		if l = newShape(r, width, sample()).layout(); l[fieldTime] > 2 || l[fieldClose] != l[fieldTime]+4 || l[fieldHigh] != l[fieldTime]+2 {
			inferred = true
		}
	}
	r.leanShaped = l == leanLayout
	if columns.apply(&l, nil); l.format() == unknownFormat || len(l.missing()) > 0 || slices.Max(l[:]) > width {
		return false, ""
	}
	if r.layout = l; inferred {
		doubt = "found no header, so check that the values were rightly taken for --columns " + l.describe() + ", in"
	}
	return true, doubt
}

// describe writes a layout as --columns takes it.
func (l *layout) describe() string {
	var parts []string
	for f := range fieldCount {
		if l.has(f) && (f != fieldClose || !l.has(fieldPrice)) {
			parts = append(parts, fmt.Sprintf("%s=%d", f, l[f]))
		}
	}
	return strings.Join(parts, ",")
}

// isStamp leaves out a spreadsheet's count of days, which looks like a price.
func (r *record) isStamp(text string) bool {
	if days, err := new(r.numbers).Fraction(text); !isNumeric(text) || err == nil && days < maxSpreadsheetDay {
		return false
	}
	_, err := new(r.stamps).milliseconds(text)
	return err == nil || errors.Is(err, errDateOrder) || errors.Is(err, errRounded)
}

// shape finds a table's columns by how their values relate. Columns count from 1.
type shape struct {
	// record is a copy, so that what it learns of marks and dates is forgotten.
	record
	width int
	rows  [][]string
	// values are NaN where a cell is no number.
	values [][]float64
}

func newShape(r *record, width int, rows [][]string) *shape {
	s := &shape{record: *r, width: width, rows: rows}
	s.record.layout, s.stamps.order = layout{}, cmp.Or(s.stamps.order, DayFirst)
	return s
}

func (s *shape) layout() layout {
	l := &s.record.layout
	if s.findTime(); !l.isTimed() {
		return layout{}
	}
	s.sortRows()
	first := s.findBar(max(l[fieldTime], l[fieldDate]) + 1)
	if first == 0 {
		s.findPrice()
		l.settle()
		return *l
	}
	if new(*s).findBar(first+4) != 0 {
		// These are bids and asks, or two markets.
		return layout{}
	}
	s.findVolume(first)
	return *l
}

// count tells how many rows pass a test.
func (s *shape) count(test func(row int) bool) (n int) {
	for row := range s.rows {
		if test(row) {
			n++
		}
	}
	return n
}

// mostly lets a damaged row be reported as such, and not spoil the whole table.
func (s *shape) mostly(test func(row int) bool) bool { return 2*s.count(test) > len(s.rows) }

// findTime takes the first stamp, or a longer one that runs in order, since the
// numbers of trades are as large as a time in seconds. A later stamp of the same
// length is the end of a bar.
func (s *shape) findTime() {
	l, cells := &s.record.layout, s.rows[len(s.rows)/2]
	for i, text := range cells[:s.width] {
		switch {
		case !s.isStamp(text) || !s.mostly(func(row int) bool { return s.isStamp(s.rows[row][i]) }):
		case i+1 < s.width && clockTime.MatchString(cells[i+1]):
			*l = layout{fieldDate: i + 1, fieldTime: i + 2}
			return
		case !l.has(fieldTime) || wholeLength(text) > wholeLength(cells[l[fieldTime]-1]) && s.isMonotonic(i):
			*l = layout{fieldTime: i + 1}
		case len(text) == len(cells[l[fieldTime]-1]) && text > cells[l[fieldTime]-1] && text[:4] == cells[l[fieldTime]-1][:4]:
			l[fieldEndTime] = i + 1
		}
	}
}

func wholeLength(text string) int {
	whole, _, _ := strings.Cut(text, ".")
	return len(whole)
}

// isMonotonic reports whether the cells at an index only rise, or only fall.
func (s *shape) isMonotonic(i int) bool {
	return slices.IsSortedFunc(s.rows, func(a, b []string) int { return strings.Compare(a[i], b[i]) }) ||
		slices.IsSortedFunc(s.rows, func(a, b []string) int { return strings.Compare(b[i], a[i]) })
}

// sortRows puts the oldest first, and reads the numbers.
func (s *shape) sortRows() {
	timeOf := func(row []string) int64 {
		s.cells = row
		ms, _ := s.timeMs()
		return ms
	}
	s.rows = slices.SortedStableFunc(slices.Values(s.rows), func(a, b []string) int { return cmp.Compare(timeOf(a), timeOf(b)) })
	for _, row := range s.rows {
		s.numbers.Learn(row...)
		values := make([]float64, 1+s.width)
		for i := range s.width {
			var err error
			if values[1+i], err = s.numbers.Fraction(row[i]); err != nil {
				values[1+i] = math.NaN()
			}
		}
		s.values = append(s.values, values)
	}
}

// findBar looks for four columns side by side, of which one is the highest and
// one the lowest. It returns the first of them, or 0.
func (s *shape) findBar(from int) int {
	// Exchanges use these three orders of open, high, low and close.
	orders := [...][4]int{{0, 1, 2, 3}, {0, 2, 3, 1}, {2, 1, 0, 3}}
	for first := from; first+3 <= s.width; first++ {
		best, order := 0, orders[0]
		for _, o := range orders {
			fitting := s.count(func(row int) bool {
				v := s.values[row][first:]
				open, high, low, last := v[o[0]], v[o[1]], v[o[2]], v[o[3]]
				return low > 0 && low <= min(open, last) && max(open, last) <= high && high < 2*low
			})
			if fitting > best {
				best, order = fitting, o
			}
		}
		if 2*best <= len(s.rows) {
			continue
		}
		l := &s.record.layout
		for i, offset := range order {
			l[fieldOpen+field(i)] = first + offset
		}
		// A bar opens where the one before it closed, which tells if the close comes first.
		if len(s.rows) >= enoughRows && 4*s.leaps(l[fieldClose], l[fieldOpen]) < s.leaps(l[fieldOpen], l[fieldClose]) {
			l[fieldOpen], l[fieldClose] = l[fieldClose], l[fieldOpen]
		}
		return first
	}
	return 0
}

// leaps sums the distances from each row's one column to the next row's other.
func (s *shape) leaps(to, from int) (sum float64) {
	for row := 1; row < len(s.values); row++ {
		sum += math.Abs(s.values[row][to] - s.values[row-1][from])
	}
	return sum
}

// findVolume knows a volume in USD by another column that the price turns into it.
func (s *shape) findVolume(firstPrice int) {
	l := &s.record.layout
	if firstPrice+4 <= s.width && firstPrice+4 != l[fieldEndTime] {
		l[fieldVolume] = firstPrice + 4
	}
	isFree := func(column int) bool { return !slices.Contains(l[:fieldPrice+1], column) }
	for usd := 1; usd <= s.width; usd++ {
		for coins := 1; coins <= s.width && isFree(usd); coins++ {
			traded := s.count(func(row int) bool { return s.values[row][coins] != 0 })
			// A column of ones would make a volume of any average price.
			fitting := s.count(func(row int) bool {
				v := s.values[row]
				return v[coins] != 1 && isNear(v[usd], v[coins]*v[l[fieldClose]])
			})
			if coins != usd && isFree(coins) && 2*fitting > traded {
				l[fieldVolume], l[fieldVolumeUSD] = 0, usd
				return
			}
		}
	}
}

// findPrice looks among snapshots or trades for the first column that moves, and
// moves little.
func (s *shape) findPrice() {
	// A count past maxPrice is the number of a trade, and wider tables hold no trades.
	const maxWidth, maxPrice = 8, 1e7
	l := &s.record.layout
	l[fieldEndTime] = 0
	for column := 1; column <= s.width && s.width <= maxWidth && len(s.rows) > 1; column++ {
		step := func(test func(before, now float64) bool) bool {
			return 2*s.count(func(row int) bool { return row > 0 && test(s.values[row-1][column], s.values[row][column]) }) >= len(s.rows)
		}
		switch {
		case column == l[fieldTime] || column == l[fieldDate]:
		case column < l[fieldTime] && step(func(before, now float64) bool { return now > maxPrice || column == 1 && math.Abs(now-before) == 1 }):
			l[fieldID] = cmp.Or(l[fieldID], column)
		case step(func(before, now float64) bool { return now < maxPrice && isNear(now, before) }) && (!l.has(fieldPrice) || s.leaps(l[fieldPrice], l[fieldPrice]) == 0):
			l[fieldPrice] = column
		}
	}
	if next := l[fieldPrice] + 1; l.has(fieldPrice) && next <= s.width && next != l[fieldTime] {
		l[fieldVolume] = next
		if next < s.width && s.mostly(func(row int) bool { v := s.values[row]; return isNear(v[next+1], v[next]*v[next-1]) }) {
			l[fieldVolume], l[fieldVolumeUSD] = 0, next+1
		}
	}
}

// isNear reports whether two amounts are above 0, and as close as a bar's mean price and its close.
func isNear(a, b float64) bool {
	const tolerance = 1.25
	return a > 0 && a < tolerance*b && b < tolerance*a
}
