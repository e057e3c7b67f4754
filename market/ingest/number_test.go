package ingest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWholeNumbersInEverySpelling(t *testing.T) {
	for _, text := range []string{
		"-201247", "-201247.0", "-201247,0", "-201247.000", "-201247,000", "-2.01247e5", "-2,01247E+05", "\u2212201247",
		"-201,247", "-201.247", "-201 247", "-201\u00a0247,0", "-201'247", "-201,247.00", "-201.247,000", "-201,247.000",
	} {
		value, err := new(numberReader).whole(text)
		require.NoError(t, err, text)
		assert.Equal(t, -201247.0, value, text)
	}
}

func TestWhatIsNotAWholeNumberIsRefused(t *testing.T) {
	for want, texts := range map[error][]string{
		errNotNumber: {"", "-", "NaN", "Inf", "1e999", "0x10", "1_000", "#N/A", "12 USD", "(12)", "12-", "1,23,456", "1.234,567.0", "12 34", "1..0"},
		errNotWhole:  {"1.5", "1,5", "0.001", "1e-3", "1234.567"},
		errMark:      {"201.000", "201,000"},
	} {
		for _, text := range texts {
			_, err := new(numberReader).whole(text)
			assert.ErrorIs(t, err, want, text)
		}
	}
}

func TestEarlierNumbersSettleAnAmbiguousMark(t *testing.T) {
	for earlier, want := range map[string]float64{"5.0": 201, "1,000,000": 201, "5,0": 201_000, "1.000.000": 201_000, "1.234": 201_000} {
		var numbers numberReader
		_, err := numbers.whole(earlier)
		require.NoError(t, err)
		value, err := numbers.whole("201.000")
		require.NoError(t, err)
		assert.Equal(t, want, value, "after %s", earlier)
	}
}
