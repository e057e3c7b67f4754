//go:build integration

package bench

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Real profiles show that the compiler names functions as mechanismOf expects.
func TestRealProfilesAreAttributed(t *testing.T) {
	for name, expected := range map[string]string{"golems-serial": "deliberation", "hold-10k": "kernel"} {
		w := named(t, Options{Golems: 16, Days: 30}, name)
		// However fast the machine, 100 samples cannot all miss a tenth of the time.
		total, samples := 0.0, map[string]float64{}
		for range 200 {
			r := measure(t, w)
			for _, share := range r.Shares {
				samples[share.Mechanism] += share.Share * float64(r.Samples)
			}
			if total += float64(r.Samples); total >= 100 {
				break
			}
		}
		sum := 0.0
		for _, n := range samples {
			sum += n
		}
		assert.InDelta(t, total, sum, 1e-6, name)
		assert.Positive(t, samples[expected], name)
		assert.Less(t, samples[unattributed], total/4, name)
	}
}
