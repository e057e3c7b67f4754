package agents

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/legacy"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// stage is a run that a test can advance and look inside.
type stage struct {
	*population
	t *testing.T
}

func newStage(t *testing.T, m *market.Market, setup Setup) stage {
	t.Helper()
	p, err := newPopulation(m, setup, Output{})
	require.NoError(t, err)
	return stage{p, t}
}

func (s stage) seat(clade, i int) *seat { return s.clades[clade].clade.seats[i] }

func (s stage) advance(ticks sim.Tick) {
	for range ticks {
		now := s.seat(0, 0).kit.Now + 1
		for _, c := range s.clades {
			c.Advance(now)
		}
		if now%kit.WindowTicks == 0 {
			s.barrier(now)
		}
	}
}

func originsOf(book rules.Book) map[grimoire.Origin]int {
	origins := map[grimoire.Origin]int{}
	for _, rule := range book.AppendSlots(nil) {
		origins[rule.Origin]++
	}
	return origins
}

// undying keeps the mortal machinery, but lets only the test kill.
func undying(setup Setup) Setup {
	setup.Mechanisms.EpistemicMortality, setup.Mechanisms.EconomicMortality = false, false
	setup.Params.Clocks.BaseHazard, setup.Params.Clocks.GompertzScale = 0, 0
	return setup
}

func TestThanatopsisHasFourStagesUnlessDeathIsSudden(t *testing.T) {
	s := tell(t, synthetic(t, "base", 0, 12), shortLived())
	rites := []string{"death", "acceptance", "settlement", "life review", "legacy"}
	seen := map[string]int{}
	for _, g := range s.generations {
		if g.DiedAtTick == nil || *g.DiedAtTick > int64(market.Days(12))-legacy.SuccessionTicks {
			continue
		}
		var stages []string
		for _, e := range s.trace {
			if e.GolemID == g.GolemID && slices.Contains(rites, e.Kind) {
				stages = append(stages, e.Kind)
			}
		}
		if seen[*g.DeathCause]++; *g.DeathCause == "stochastic" {
			assert.Equal(t, rites[:1], stages)
		} else {
			assert.Equal(t, rites, stages)
		}
		heir := slices.IndexFunc(s.generations, func(h record.Generation) bool { return h.ParentGolemID != nil && *h.ParentGolemID == g.GolemID })
		assert.Equal(t, *g.DiedAtTick+legacy.SuccessionTicks, s.generations[heir].StartedAtTick)
	}
	assert.Positive(t, min(seen["stochastic"], seen["epistemic"]))
}

func TestWhatASuccessorInherits(t *testing.T) {
	for name, test := range map[string]struct {
		death     clocks.Death
		switchOff func(*Mechanisms)
		origins   []grimoire.Origin
	}{
		"a foreseen death":   {clocks.GraceExpired, func(*Mechanisms) {}, []grimoire.Origin{grimoire.FromTestament, grimoire.FromBloodstain}},
		"a sudden death":     {clocks.Sudden, func(*Mechanisms) {}, []grimoire.Origin{grimoire.FromCrypt}},
		"sudden, no Crypt":   {clocks.Sudden, func(m *Mechanisms) { m.CryptOracle = false }, nil},
		"without bloodstain": {clocks.GraceExpired, func(m *Mechanisms) { m.Bloodstain = false }, []grimoire.Origin{grimoire.FromTestament}},
		"without memory":     {clocks.GraceExpired, func(m *Mechanisms) { m.MemoryServices = false }, nil},
	} {
		setup := undying(fullBardo(0)).sized(1, 1)
		test.switchOff(&setup.Mechanisms)
		run := newStage(t, synthetic(t, "base", 0, 4), setup)
		run.advance(market.Days(3))
		s := run.seat(0, 0)
		s.die(test.death)
		run.advance(legacy.SuccessionTicks - 1)
		parent := s.book.AppendSlots(nil)
		run.advance(1)

		require.Equal(t, 1, s.kit.Key.Generation, name)
		origins := originsOf(s.book)
		assert.Len(t, origins, 1+len(test.origins), "%s: %v", name, origins)
		for _, origin := range test.origins {
			assert.Positive(t, origins[origin], name)
		}
		for _, rule := range s.book.AppendSlots(nil) {
			assert.False(t, rule.InPlaybook(), name)
			if rule.Origin == grimoire.FromTestament && rule.Observations == 0 {
				was := parent[slices.IndexFunc(parent, func(r grimoire.Rule) bool { return r.Claim == rule.Claim })]
				assert.InDelta(t, min(0.85*was.Confidence, 0.69), rule.Confidence, 1e-6, name)
				assert.EqualValues(t, 1, rule.Generations, name)
			}
		}
	}
}

func TestABloodstainWarnsAnHeirOfTheFatalConditionsButMustBeProven(t *testing.T) {
	run := newStage(t, synthetic(t, "base", 0, 1), undying(fullBardo(0)).sized(1, 1))
	s := run.seat(0, 0)
	fatal := market.Reading(0x2aaaaa).With(market.Trend, market.High).With(market.Volatility, market.High)
	s.regrets.Add(&imagination.Trade{Reading: fatal, Net: -60})
	s.die(clocks.Impoverished)
	run.advance(legacy.SuccessionTicks)

	scars := slices.DeleteFunc(s.book.AppendSlots(nil), func(r grimoire.Rule) bool { return r.Origin != grimoire.FromBloodstain })
	require.NotEmpty(t, scars)
	for _, scar := range scars {
		assert.True(t, scar.Dimension.IsGuard() && fatal.Meets(scar.When), "%v", &scar)
		assert.InDelta(t, 0.6, scar.Confidence, 1e-6)
	}
	assert.Zero(t, s.wits.WouldDecide(fatal).Guards)
}

func TestRulesTravelByOracleWithinACladeAndByLetheBetween(t *testing.T) {
	imports := func(clades, seats int, oracle, lethe bool) (fromOracle, fromLethe bool) {
		setup := undying(fullBardo(0)).sized(clades, seats)
		setup.Mechanisms.CryptOracle, setup.Mechanisms.Lethe = oracle, lethe
		setup.Mechanisms.Distillation, setup.Mechanisms.Dreams = false, false
		run := newStage(t, synthetic(t, "edge", 0, 12), setup)
		// All but the first Golem have a true guess, and each clade another.
		for i := 1; i < clades*seats; i++ {
			claim, err := grimoire.ParseClaim([]string{"when gas high then price up in 15 ticks", "when gas high then price up in 90 ticks"}[i/seats])
			require.NoError(t, err)
			require.True(t, run.seat(i/seats, i%seats).book.Adopt(grimoire.Rule{Claim: claim, Confidence: 0.5, Origin: grimoire.FromEpisodes}, 0))
		}
		run.advance(market.Days(12))
		origins := originsOf(run.seat(0, 0).book)
		return origins[grimoire.FromOracle] > 0, origins[grimoire.FromLethe] > 0
	}
	for _, test := range []struct {
		clades, seats                        int
		oracle, lethe, wantOracle, wantLethe bool
	}{
		{2, 2, true, true, true, true}, {1, 2, true, true, true, false}, {2, 1, true, true, false, true},
		{2, 2, false, true, false, true}, {2, 2, true, false, true, false},
	} {
		fromOracle, fromLethe := imports(test.clades, test.seats, test.oracle, test.lethe)
		assert.Equal(t, []bool{test.wantOracle, test.wantLethe}, []bool{fromOracle, fromLethe}, "%+v", test)
	}
}

func TestAnImmortalThrivesButItsDeathIsNoted(t *testing.T) {
	setup := baseline(0)
	setup.Params.Clocks.HayflickTicks = 900
	s := tell(t, synthetic(t, "base", 0, 2), setup)
	assert.Equal(t, record.PhaseShare{Thriving: 1}, *s.Metrics.PhaseShare)
	assert.Zero(t, s.Counts.Deaths)
	assert.Zero(t, s.Metrics.DeathCost+s.Metrics.MemoryCost)
	assert.Nil(t, s.Metrics.AffectiveHallucinationRate)
	require.Len(t, s.generations, 8)
	for _, g := range s.generations {
		assert.Nil(t, g.DiedAtTick)
		assert.LessOrEqual(t, *g.WouldHaveDiedAtTick, int64(900))
	}
}

func TestThanatosTurnsEffortFromTradingToSharing(t *testing.T) {
	run := newStage(t, synthetic(t, "base", 0, 1), fullBardo(0))
	s := run.seat(0, 0)
	eros := s.policy
	s.desk.Pay(ledger.Review, market.ToMicros(37))
	run.advance(market.TicksPerHour / 2)
	require.Equal(t, clocks.Declining, s.policy.Phase)
	assert.InDelta(t, s.traits.Risk*s.mortality.Vitality()*s.affect.Modulation().Risk, s.policy.Risk, 1e-12)
	assert.Less(t, s.policy.Risk, eros.Risk)
	assert.Less(t, s.policy.OfferFrom, eros.OfferFrom)
	assert.Greater(t, s.policy.OfferLimit, eros.OfferLimit)
}

func TestABrokeArmClosesItsSeatsAndStaysInTheResults(t *testing.T) {
	for _, setup := range []Setup{baseline(0), fullBardo(0)} {
		setup.Params.Costs.UpkeepPerDay = 1e6
		s := tell(t, synthetic(t, "base", 0, 3), setup)
		assert.EqualValues(t, 8, s.Counts.ClosedSeats)
		assert.GreaterOrEqual(t, s.Metrics.CumulativePnl, -20_000.0)
		assert.Less(t, s.Metrics.CumulativePnl, -20_000.0+8*20)
		assert.Equal(t, []float64{0, 0}, s.DailyReturns[1:])
		assert.True(t, strings.HasPrefix(s.trace[len(s.trace)-1].Kind, "closure"))
	}
}
