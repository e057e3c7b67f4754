package agents

import (
	"context"
	"fmt"

	"github.com/bardo-sim/bardo/market"
)

// Yoke makes a control: immortals that are given one side effect of mortality,
// in the measure that their mortal twins have it on the same market.
type Yoke string

// The zero Yoke leaves a population as its mechanisms describe it.
const (
	// RandomResets replaces Golems at their twins' death rate, but at random
	// times. They leave what any dying Golem does, and never hold back.
	RandomResets Yoke = "resets"
	// Throttling puts each Golem in the phase of its twin's seat. It never dies.
	Throttling Yoke = "throttling"
)

// newYoked makes the population of a setup, whether it has a Yoke or not.
func newYoked(ctx context.Context, m *market.Market, setup Setup, workers int, out Output) (*population, error) {
	if setup.Yoke == "" {
		return newPopulation(m, setup, out)
	}
	if err := setup.validate(m, out); err != nil {
		return nil, err
	}
	mortals := setup
	mortals.Yoke, setup.Mechanisms = "", setup.Mechanisms.WithoutMortality()
	switch setup.Yoke {
	case RandomResets:
		lived, err := Simulate(ctx, m, mortals, workers, Output{})
		if err != nil {
			return nil, err
		}
		if d := lived.Counts.Deaths; d.Total() > 0 {
			setup.resetEveryTicks = float64(lived.Counts.GolemTicks) / float64(d.Total())
		}
		return newPopulation(m, setup, out)
	case Throttling:
		pacers, err := newPopulation(m, mortals, Output{})
		if err != nil {
			return nil, err
		}
		p, err := newPopulation(m, setup, out)
		if err != nil {
			return nil, err
		}
		p.pacers, pacers.world.plugins = pacers, p.world.plugins
		for i, r := range p.clades {
			r.clade.pacer = pacers.clades[i].clade
		}
		return p, nil
	}
	return nil, fmt.Errorf("there is no yoke %q", setup.Yoke)
}
