package ingest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOneMomentInEverySpelling(t *testing.T) {
	want := time.Date(2025, 4, 13, 12, 5, 0, 0, time.UTC).UnixMilli()
	for _, text := range []string{
		"2025-04-13 12:05:00", "2025-04-13t12:05:00z", "2025-04-13 12:05", "2025/4/13 12:05", "2025-04-13 12:05:00.000 UTC",
		"2025-04-13T13:05:00+01:00", "2025-04-13 17:35:00 +0530", "2025-04-13 08:05-04", "2025-04-13 14:05 GMT+2",
		"2025-04-14 12:05 AM +12:00", "13/04/2025 12:05", "4/13/2025 12:05:00\u202fPM", "13.04.2025, 12:05",
		"13 Apr 2025 12:05:00", "20250413 12:05", "13-Apr-25 12:05", "April 13, 2025 12:05 pm",
		"1744545900", "1744545900000", "1744545900000000", "1744545900000000000", "1744545900.0", "1,744,545,900,000", "1.744.545.900", "2025-04-13T12:05:00.000Z", "45760.50347", "45760,503472222",
	} {
		got, err := (&stampReader{zone: time.UTC}).milliseconds(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func TestWhatIsNotOneMomentIsRefused(t *testing.T) {
	for want, texts := range map[error][]string{
		errNotStamp:  {"", "12:05", "2025-02-30 00:00:00", "2025-13-01", "2025-04-13 24:00", "2025-04-13 13:00 PM", "2025-04-13 12:05 CET", "2025-04-13 12:05+25", "13/13/2025", "1 Foo 2025"},
		errDateOrder: {"01/04/2025", "1-4-2025 12:05", "25/04/13", "25/04/04"},
		errRounded:   {"1.74455E+09", "1,74E+12"},
		errYear:      {"0", "123456789", "1.234567e30", "1970-01-01 00:00:00", "9999-01-01"},
	} {
		for _, text := range texts {
			_, err := (&stampReader{zone: time.UTC}).milliseconds(text)
			assert.ErrorIs(t, err, want, text)
		}
	}
}

func TestTheOrderOfDayAndMonthHoldsThroughAFile(t *testing.T) {
	april := time.Date(2025, 4, 1, 0, 0, 0, 0, time.UTC)
	learned := &stampReader{zone: time.UTC}
	_, err := learned.milliseconds("31/03/2025")
	require.NoError(t, err)
	for _, stamps := range []*stampReader{learned, {zone: time.UTC, order: DayFirst}, {zone: time.UTC, namedDay: april}} {
		got, err := stamps.milliseconds("01/04/2025")
		require.NoError(t, err)
		assert.Equal(t, april.UnixMilli(), got)
		_, err = stamps.milliseconds("04/13/2025")
		assert.ErrorContains(t, err, "no date with the day first")
	}
}

func TestAZoneAppliesOnlyWhereItGivesOneMoment(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	require.NoError(t, err)
	stamps := stampReader{zone: berlin}
	for text, want := range map[string]string{
		"2025-03-30 01:59:00":       "2025-03-30 00:59:00",
		"2025-03-30 03:00:00":       "2025-03-30 01:00:00",
		"2025-10-26 02:30:00+01:00": "2025-10-26 01:30:00",
		"2025-10-26 03:00:00":       "2025-10-26 02:00:00",
		"1744545900":                "2025-04-13 12:05:00",
	} {
		got, err := stamps.milliseconds(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, time.UnixMilli(got).UTC().Format(time.DateTime), text)
	}
	_, err = stamps.milliseconds("2025-03-30 02:30:00")
	require.ErrorContains(t, err, "never came in Europe/Berlin")
	_, err = stamps.milliseconds("2025-10-26 02:30:00")
	require.ErrorContains(t, err, "came twice in Europe/Berlin")
}
