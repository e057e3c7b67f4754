package numeral

import (
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWholeNumbersInEverySpelling(t *testing.T) {
	for _, text := range []string{
		"-201247", "-201247.0", "-201247,0", "-201247.000", "-201247,000", "-2.01247e5", "-2,01247E+05", "\u2212201247",
		"-201,247", "-201.247", "-201 247", "-201\u00a0247,0", "-201'247", "-201,247.00", "-201.247,000", "-201,247.000",
	} {
		value, err := new(Reader).Whole(text)
		require.NoError(t, err, text)
		assert.Equal(t, -201247.0, value, text)
	}
}

func TestWhatIsNotAWholeNumberIsRefused(t *testing.T) {
	for want, texts := range map[error][]string{
		errNotNumber: {"", "-", "NaN", "Inf", "1e999", "0x10", "1_000", "#N/A", "12 USD", "(12)", "12-", "1,23,456", "1.234,567.0", "12 34", "1..0"},
		ErrNotWhole:  {"1.5", "1,5", "0.001", "1e-3", "1234.567"},
		errMark:      {"201.000", "201,000"},
	} {
		for _, text := range texts {
			_, err := new(Reader).Whole(text)
			assert.ErrorIs(t, err, want, text)
		}
	}
}

func TestEarlierNumbersSettleAnAmbiguousMark(t *testing.T) {
	for earlier, want := range map[string]float64{"5.0": 201, "1,000,000": 201, "5,0": 201_000, "1.000.000": 201_000, "1.234": 201_000} {
		var numbers Reader
		_, err := numbers.Whole(earlier)
		require.NoError(t, err)
		value, err := numbers.Whole("201.000")
		require.NoError(t, err)
		assert.Equal(t, want, value, "after %s", earlier)
	}
}

func FuzzNumbers(f *testing.F) {
	for _, seed := range []string{"-201.247,5", "$2,500.50", "-999999999999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if value, err := new(Reader).Fraction(text); err == nil {
			require.False(t, math.IsNaN(value) || math.IsInf(value, 0))
		}
		if small, ok := smallInteger(text); ok {
			want, err := strconv.ParseFloat(text, 64)
			require.NoError(t, err)
			require.Zero(t, want-float64(small))
		}
	})
}
