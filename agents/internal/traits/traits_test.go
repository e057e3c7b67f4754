package traits

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

func TestInheritedTraitsStayNearTheParentsAndKeepTheirSpread(t *testing.T) {
	p := DefaultParams()
	var product, square float64
	const lineages = 2000
	for i := range lineages {
		parent := Draw(&p, nil, sim.Key{Seat: i}.Stream())
		child := Draw(&p, &parent, sim.Key{Seat: i, Generation: 1}.Stream())
		product, square = product+parent[0]*child[0]/lineages, square+child[0]*child[0]/lineages
	}
	assert.InDelta(t, 0.954, product, 0.1)
	assert.InDelta(t, 1, square, 0.1)
}

func TestEachProbeIsAttendedAsOftenAsItsChance(t *testing.T) {
	var a Attention
	for p := range a {
		a[p] = uint8(fullAttention - 2*p)
	}
	const draws = 20_000
	var attended [market.Probes]float64
	random := sim.Key{}.Stream()
	for range draws {
		probes := a.Attend(random.Uint64())
		for p := range attended {
			attended[p] += float64(probes>>p&1) / draws
		}
	}
	for p, share := range attended {
		assert.InDelta(t, float64(a[p])/fullAttention, share, 0.015, market.Probe(p).String())
	}
}
