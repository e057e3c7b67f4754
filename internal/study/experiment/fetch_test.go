package experiment

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAFetchSaysEarlyHowLongItWillTake(t *testing.T) {
	pace := fetchPace{earlier: 1_000_000, total: 27_000_000}
	for _, step := range []struct {
		seconds time.Duration
		done    uint64
		want    string
	}{
		{1, 1_001_000, "^$"},
		{4, 1_004_000, "25996000 blocks will take about 7.2 h.*--concurrency"},
		{39, 1_039_000, "^$"},
		{40, 14_000_000, `about 41 s\.$`},
		{400, 27_000_000, "^$"},
	} {
		sentence, _ := pace.forecast(step.done, step.seconds*time.Second)
		assert.Regexp(t, step.want, sentence)
	}
}
