package clocks

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var everyClock = Running{Economic: true, Epistemic: true, Stochastic: true, Hayflick: true}

// start begins a life of 2,500 USDC at a fitness that stays put, with luck that never runs out.
func start(running Running, fitness float64) *Clocks {
	p := DefaultParams()
	c := New(&p, running, 2500, math.Inf(1))
	c.life.Fitness = fitness
	return &c
}

func liveOut(c *Clocks, pnl float64) Death {
	for range 1_000_000 {
		if death := c.Tick(pnl); death != Alive {
			return death
		}
	}
	return Alive
}

func TestVitalityMatchesTheWorkedExamples(t *testing.T) {
	assert.InDelta(t, 0.1192, economicVitality.at(0.1), 1e-4)
	assert.InDelta(t, 0.8808, economicVitality.at(0.5), 1e-4)
	assert.InDelta(t, 0.1680, epistemicVitality.at(0.2), 1e-4)
	assert.InDelta(t, 0.16757, economicVitality.at(0.9)*epistemicVitality.at(0.2), 2e-5)
	assert.InDelta(t, 0.7, youth(200_000), 1e-12)
	for x := 0.0; x <= 1; x += 0.0007 {
		require.InDelta(t, 1/(1+math.Exp(-10*(x-0.3))), economicVitality.at(x), 1e-5)
	}
}

func TestANewbornIsStable(t *testing.T) {
	c := start(everyClock, BirthFitness)
	assert.InDelta(t, 0.689, c.Vitality(), 1e-3)
	assert.Equal(t, Stable, c.Phase())
}

func TestPhasesDropAtOnceAndRiseWithAMargin(t *testing.T) {
	phase := Thriving
	for _, step := range []struct {
		vitality float64
		want     Phase
	}{
		{0.70, Thriving}, {0.69, Stable}, {0.74, Stable}, {0.751, Thriving}, {0.2, Declining},
		{0.34, Declining}, {0.52, Conservation}, {0.9, Thriving}, {0.09, Terminal},
	} {
		phase = phase.next(step.vitality, 0.05)
		require.Equal(t, step.want, phase, "at vitality %g", step.vitality)
	}
}

func TestTheReserveIsTwoPercentOfTheStakeButAtLeastThirtyCents(t *testing.T) {
	p := DefaultParams()
	for stake, reserve := range map[float64]float64{10: 0.30, 50: 1, 500: 10} {
		assert.InDelta(t, reserve, newEconomic(&p, stake/p.StakeShare).reserve, 1e-9)
	}
	assert.InDelta(t, 20, p.MinimumEquityUsdc(), 1e-9)
}

func TestEachLimitKillsWithItsOwnCause(t *testing.T) {
	for name, test := range map[string]struct {
		running      Running
		fitness, pnl float64
		death        Death
		cause        Cause
		age          int
	}{
		"the reserve":        {everyClock, 0.5, -73.5, ReserveReached, Economic, 1},
		"terminal, poor":     {everyClock, 0.5, -66, Impoverished, Economic, 1},
		"terminal, unfit":    {everyClock, 0.1, 0, Senescent, Epistemic, 1},
		"the grace period":   {everyClock, 0.34, 0, GraceExpired, Epistemic, 500},
		"the Hayflick limit": {everyClock, 0.36, 0, Hayflick, Epistemic, 100_000},
	} {
		c := start(test.running, test.fitness)
		assert.Equal(t, test.death, liveOut(c, test.pnl), name)
		assert.Equal(t, test.cause, test.death.Cause(), name)
		assert.Equal(t, test.age, c.AgeTicks(), name)
	}
}

func TestAClockThatDoesNotRunCannotKill(t *testing.T) {
	assert.Equal(t, Alive, liveOut(start(Running{}, 0), -1000))
}

func TestRecoveryResetsTheGracePeriod(t *testing.T) {
	c := start(everyClock, 0.34)
	for range 499 {
		require.Equal(t, Alive, c.Tick(0))
	}
	c.life.Fitness = 0.35
	c.Tick(0)
	c.life.Fitness = 0.34
	assert.Equal(t, GraceExpired, liveOut(c, 0))
	assert.Equal(t, 1000, c.AgeTicks())
}

func TestFitnessWaitsOutItsWarmUp(t *testing.T) {
	c := start(everyClock, BirthFitness)
	for range 50 {
		c.Score(1)
		c.Tick(0)
	}
	assert.Equal(t, BirthFitness, c.Fitness())
	c.Score(1)
	assert.InDelta(t, 0.507, c.Fitness(), 1e-12)
}

// Luck of ln 2 is the median life.
func TestTheHazardGivesTheComputedMedianLives(t *testing.T) {
	for fitness, days := range map[float64]float64{1: 73.1, 0.6: 65.8, 0: 58.1} {
		c := start(Running{Stochastic: true}, fitness)
		c.life.Hazard.Luck = math.Ln2
		assert.Equal(t, Sudden, liveOut(c, 0))
		assert.InDelta(t, days, float64(c.AgeTicks())/2160, 0.06)
	}
}

func TestTheHazardIsCapped(t *testing.T) {
	c := start(Running{Stochastic: true}, 1)
	liveOut(c, 0)
	assert.Equal(t, 0.001, c.Hazard())
}

func TestPhaseAndGraceAreAsIfWorkedOutAtEveryTick(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	c, pnl := start(everyClock, BirthFitness), 0.0
	c.params.FitnessThreshold, c.params.GraceTicks, c.params.HayflickTicks = 0.5, 100, 1e6
	phase, seen, below, expired := c.Phase(), map[Phase]bool{}, 0, 0
	for range 200_000 {
		pnl = min(max(pnl+random.NormFloat64(), -73), 10)
		c.Score(random.Float64())
		death := c.Tick(pnl)
		if below++; c.Fitness() >= 0.5 {
			below = 0
		}
		if below == 100 {
			expired++
		}
		if below <= 100 && (below == 100) != (death == GraceExpired) {
			t.Fatalf("%v after %d ticks below the threshold", death, below)
		}
		phase = phase.next(c.Vitality(), c.params.Hysteresis)
		if seen[phase] = true; phase != c.Phase() {
			t.Fatalf("%v and not %v at age %d", c.Phase(), phase, c.AgeTicks())
		}
	}
	assert.Len(t, seen, Phases)
	assert.Positive(t, expired)
}

// Small steps near every threshold try the bounds of calm far harder than a life does.
func TestACalmTickHasNoNews(t *testing.T) {
	random, calm := rand.New(rand.NewPCG(2, 2)), 0
	const trials = 200_000
	for range trials {
		c := start(Running{Economic: random.IntN(4) > 0, Epistemic: random.IntN(4) > 0}, random.Float64())
		c.life.Age = random.IntN(300_000)
		pnl := 90*random.Float64() - 75
		if c.Tick(pnl) != Alive {
			continue
		}
		step := math.Pow(10, -3*random.Float64())
		c.life.Fitness = min(max(c.life.Fitness+step*random.NormFloat64()/8, 0), 1)
		c.life.Age += random.IntN(checkTicks)
		if c.Age(pnl + 8*step*random.NormFloat64()); c.Calm() {
			before := *c
			if death := c.Check(); death != Alive || c.phase != before.phase || c.graceEnds != before.graceEnds {
				t.Fatalf("%+v was calm, but is %v and %v", before, death, c.phase)
			}
			calm++
		}
	}
	assert.Greater(t, calm, trials/3)
}

func TestTheReserveIsNoticedEvenOnceVitalityIsTerminal(t *testing.T) {
	c := start(Running{Economic: true}, BirthFitness)
	require.Equal(t, Impoverished, c.Tick(-72))
	assert.Equal(t, ReserveReached, c.Tick(-73.5))
}
