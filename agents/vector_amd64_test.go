package agents

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/portable"
)

func TestARunIsTheSameWithoutVectorCode(t *testing.T) {
	if !portable.Vectors {
		t.Skip("this CPU runs only the plain code")
	}
	defer func() { portable.Vectors = true }()
	m := synthetic(t, "hostile", 0, 8)
	frail := fullBardo(0).sized(2, 5)
	frail.Params.Clocks.BaseHazard, frail.Params.Grimoire.ForecastQuota, frail.Params.Grimoire.GuardQuota = 2e-4, 13, 3
	for _, setup := range []Setup{frail, baseline(0).sized(1, 3)} {
		portable.Vectors = true
		vector := tell(t, m, setup)
		portable.Vectors = false
		require.Equal(t, vector, tell(t, m, setup))
	}
}
