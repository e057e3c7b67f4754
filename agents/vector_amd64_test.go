package agents

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/base/portable/vector"
)

func TestARunIsTheSameWithoutVectorCode(t *testing.T) {
	if !vector.Enabled {
		t.Skip("this CPU runs only the plain code")
	}
	defer func() { vector.Enabled = true }()
	m := synthetic(t, "hostile", 0, 8)
	frail := fullBardo(0).sized(2, 5)
	frail.Params.Clocks.BaseHazard, frail.Params.Grimoire.ForecastQuota, frail.Params.Grimoire.GuardQuota = 2e-4, 13, 3
	for _, setup := range []Setup{frail, baseline(0).sized(1, 3)} {
		vector.Enabled = true
		fast := tell(t, m, setup)
		vector.Enabled = false
		require.Equal(t, fast, tell(t, m, setup))
	}
}
