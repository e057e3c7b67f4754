package ingest

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/bardo-sim/bardo/internal/base/numeral"
)

// DateOrder says whether 01/04/2025 is in April or in January.
type DateOrder uint8

// The orders of a date that ends in its year. The zero DateOrder is neither.
const (
	DayFirst DateOrder = iota + 1
	MonthFirst
)

// Stamps outside these years are a mistake of unit or of typing.
const firstYear, lastYear = 2015, 2099

// A number below maxSpreadsheetDay counts days, as a spreadsheet does.
const maxSpreadsheetDay = 1e5

var (
	errNotStamp  = errors.New("is not a time such as 2025-04-01 13:05:00; correct it, or delete the row if it is a total or a note")
	errDateOrder = errors.New("could have the day or the month first; give --dates day-first or --dates month-first")
	errRounded   = errors.New("has lost digits to scientific notation; import the original file, or name another column of times with --columns time=NAME")
	errYear      = fmt.Errorf("is not between %d and %d; correct it, or delete the row", firstYear, lastYear)

	// compactDate is LEAN's date, and hourOnly is CryptoDataDownload's 03-PM.
	compactDate = regexp.MustCompile(`^(20\d\d)(\d\d)(\d\d)($|[ T])`)
	hourOnly    = regexp.MustCompile(` (\d\d?)[- ]?([AP]M)$`)
	// stampPattern is matched against upper case. It has three parts of a date,
	// then hour, minute, second, fraction, half of the day, and offset.
	stampPattern = regexp.MustCompile(`^(\d{1,4}|[A-Z]{3,9})([-/. ]) ?(\d{1,2}|[A-Z]{3,9})[-/., ] ?(\d{1,4})` +
		`(?:(?:T|,? +)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?([AP]M)? ?(Z|UTC|GMT)?(?:([+-])(\d\d?):?(\d\d)?)?)?$`)
)

// stampReader reads the times of one file, and learns its order of day and
// month from dates that leave no doubt.
type stampReader struct {
	zone  *time.Location
	order DateOrder
	// namedDay is the day in the file's name, or the zero time.
	namedDay time.Time
}

// milliseconds returns a stamp's time since 1970.
func (r *stampReader) milliseconds(text string) (int64, error) {
	moment, err := r.read(text)
	if err != nil {
		return 0, err
	}
	if year := moment.Year(); year < firstYear || year > lastYear {
		return 0, errYear
	}
	return moment.UnixMilli(), nil
}

func (r *stampReader) read(text string) (time.Time, error) {
	// Nearly every stamp is a whole number or one of these, which are the quickest to read.
	if len(text) >= len(time.DateTime) && text[len("2006")] == '-' {
		clock, isUTC := strings.CutSuffix(text, " UTC")
		if text[len(time.DateOnly)] == 'T' {
			if moment, err := time.Parse(time.RFC3339, text); err == nil && text[len(text)-1] == 'Z' {
				return moment, nil
			}
		} else if wall, err := time.Parse(time.DateTime, clock); err == nil && isUTC {
			return wall, nil
		} else if err == nil {
			return r.inZone(wall)
		}
	}
	if number, err := strconv.ParseUint(text, 10, 64); err == nil && len(text) != len("20060102") {
		return r.fromNumber(float64(number))
	}
	if text = strings.ToUpper(numeral.Untypeset(text)); strings.HasPrefix(text, "20") {
		text = compactDate.ReplaceAllString(text, "$1-$2-$3$4")
	}
	if len(text) >= len("1,000,000,000") && numeral.IsGrouped(text) {
		text = keyOf(text)
	}
	if strings.HasSuffix(text, "M") {
		text = hourOnly.ReplaceAllString(text, " $1:00 $2")
	}
	if strings.Trim(text, "0123456789.,E+") == "" {
		// A spreadsheet shows six digits. A whole minute in seconds needs up to nine.
		const shownDigits = 6
		if isAbridged(text, shownDigits+1) {
			return time.Time{}, errRounded
		}
		if number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil {
			return r.fromNumber(number)
		}
	}
	parts := stampPattern.FindStringSubmatch(text)
	if parts == nil {
		return time.Time{}, errNotStamp
	}
	day, err := r.date(parts[1], parts[2], parts[3], parts[4])
	if err != nil {
		return time.Time{}, err
	}
	clock, ok := timeOfDay(parts[5], parts[6], parts[7], parts[8], parts[9])
	utc, sign, hours, minutes := parts[10], parts[11], atoi(parts[12]), atoi(parts[13])
	if !ok || hours > 14 || minutes > 59 {
		return time.Time{}, errNotStamp
	}
	if utc == "" && sign == "" {
		return r.inZone(day.Add(clock))
	}
	offset := time.Duration(60*hours+minutes) * time.Minute
	if sign == "-" {
		offset = -offset
	}
	return day.Add(clock - offset), nil
}

// fromNumber reads a spreadsheet's count of days, or a Unix time in any unit
// from seconds to nanoseconds. Within the years allowed, their sizes never meet.
func (r *stampReader) fromNumber(number float64) (time.Time, error) {
	if number < maxSpreadsheetDay {
		const daysBefore1970 = 25_569
		return r.inZone(time.Unix(int64(math.Round((number-daysBefore1970)*86_400)), 0).UTC())
	}
	return fromUnix(number)
}

func fromUnix(number float64) (time.Time, error) {
	for _, perSecond := range [...]float64{1, 1e3, 1e6, 1e9} {
		if seconds := number / perSecond; seconds < 1e10 {
			return time.UnixMilli(int64(math.Round(seconds * 1e3))).UTC(), nil
		}
	}
	return time.Time{}, errYear
}

// date returns the midnight that begins a date, given its three parts as written.
func (r *stampReader) date(first, separator, second, third string) (time.Time, error) {
	year, shortYear := atoi(third), len(third) == 2
	if shortYear {
		year += 2000
	}
	switch {
	case len(first) == 4 && isDigit(first[0]):
		return calendarDay(atoi(first), second, third)
	case !isDigit(first[0]):
		return calendarDay(year, first, second)
	case !isDigit(second[0]):
		return calendarDay(year, second, first)
	}

	dayFirst, dayErr := calendarDay(year, second, first)
	monthFirst, monthErr := calendarDay(year, first, second)
	if r.order == 0 {
		switch {
		case dayErr != nil && monthErr != nil:
			return time.Time{}, errNotStamp
		case dayFirst.Equal(monthFirst) && (!shortYear || dayFirst.Equal(r.namedDay)):
			return dayFirst, nil
		case dayErr == nil && dayFirst.Equal(r.namedDay):
			r.order = DayFirst
		case monthErr == nil && monthFirst.Equal(r.namedDay):
			r.order = MonthFirst
		case shortYear:
			// 25/04/01 might even begin with its year.
			return time.Time{}, errDateOrder
		case dayErr != nil:
			r.order = MonthFirst
		case monthErr != nil, separator == ".":
			r.order = DayFirst
		default:
			return time.Time{}, errDateOrder
		}
	}
	day, err, leading := dayFirst, dayErr, "day"
	if r.order == MonthFirst {
		day, err, leading = monthFirst, monthErr, "month"
	}
	if err != nil {
		return time.Time{}, fmt.Errorf("is no date with the %s first, as --dates or the other rows have it; correct one or the other", leading)
	}
	return day, nil
}

// calendarDay takes a month by its number or its English name.
func calendarDay(year int, monthText, dayText string) (time.Time, error) {
	month, day := time.Month(atoi(monthText)), atoi(dayText)
	for m := time.January; m <= time.December && month == 0; m++ {
		if strings.HasPrefix(strings.ToUpper(m.String()), monthText) {
			month = m
		}
	}
	date := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	if date.Month() != month || date.Day() != day {
		return time.Time{}, errNotStamp
	}
	return date, nil
}

func timeOfDay(hourText, minuteText, secondText, fraction, half string) (time.Duration, bool) {
	hour, minute, second := atoi(hourText), atoi(minuteText), atoi(secondText)
	if hour > 23 || minute > 59 || second > 59 || half != "" && (hour < 1 || hour > 12) {
		return 0, false
	}
	switch half {
	case "AM":
		hour %= 12
	case "PM":
		hour = hour%12 + 12
	}
	nanoseconds := atoi((fraction + "000000000")[:9])
	return time.Duration(3600*hour+60*minute+second)*time.Second + time.Duration(nanoseconds), true
}

// inZone returns the one moment when the zone's clocks showed what wall shows in UTC.
func (r *stampReader) inZone(wall time.Time) (time.Time, error) {
	if r.zone == time.UTC {
		return wall, nil
	}
	offsetAt := func(t time.Time) time.Duration {
		_, seconds := t.In(r.zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	before, after := offsetAt(wall.Add(-24*time.Hour)), offsetAt(wall.Add(24*time.Hour))
	fitsBefore, fitsAfter := offsetAt(wall.Add(-before)) == before, offsetAt(wall.Add(-after)) == after
	switch {
	case fitsBefore && fitsAfter && before != after:
		return time.Time{}, fmt.Errorf("came twice in %s, when the clocks went back; write that hour's stamps with their offsets, such as +02:00", r.zone)
	case fitsBefore:
		return wall.Add(-before), nil
	case fitsAfter:
		return wall.Add(-after), nil
	}
	return time.Time{}, fmt.Errorf("never came in %s, where the clocks went forward; check --zone", r.zone)
}

// atoi gives 0 for a part that is absent or a word.
func atoi(digits string) int {
	if digits == "" || !isDigit(digits[0]) {
		return 0
	}
	n, _ := strconv.Atoi(digits)
	return n
}
