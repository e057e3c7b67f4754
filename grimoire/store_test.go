package grimoire

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// witness is a store that remembers what its watcher heard.
type witness struct {
	Store
	promoted, retired []Claim
}

func (w *witness) Promoted(r *Rule) { w.promoted = append(w.promoted, r.Claim) }
func (w *witness) Retired(r *Rule)  { w.retired = append(w.retired, r.Claim) }

func newWitness() *witness {
	w, p := &witness{}, DefaultParams()
	w.Reset(&p, 0.02, w)
	return w
}

func when(p market.Probe, l market.Level) market.Reading { return market.Reading(0).With(p, l) }

func insight(c Claim, confidence float32) Rule {
	return Rule{Claim: c, Confidence: confidence, Estimate: 0.5, Origin: FromEpisodes}
}

func randomReading(stream *sim.Stream, probes int) (r market.Reading) {
	for r.Len() < probes {
		r = r.With(market.Probe(stream.IntN(market.Probes)), market.Low+market.Level(stream.IntN(3)))
	}
	return r
}

func randomClaim(stream *sim.Stream) Claim {
	claim := conclusions[stream.IntN(ConclusionCount)]
	claim.When = randomReading(stream, 1+stream.IntN(MaxConditions))
	return claim
}

func TestTheIndexAgreesWithAPlainScan(t *testing.T) {
	stream, w := sim.Key{Seed: 1}.Stream(), newWitness()
	var bias Bias
	for emotion := range uint8(Emotions) {
		bias.Set(emotion, 0.15*stream.Float64())
	}
	for range 3000 {
		rule := insight(randomClaim(&stream), float32(0.1+0.6*stream.Float64()))
		rule.Emotion = uint8(stream.IntN(Emotions))
		nearest, held := 0.0, false
		for other := range w.All {
			if other.Conclusion() == rule.Conclusion() {
				nearest = max(nearest, cosine(rule.When.Common(other.When).Len()+1, rule.When.Len()+1, other.When.Len()+1))
				held = held || other.Claim == rule.Claim
			}
		}
		require.Equal(t, nearest, w.nearest(rule.Claim))
		require.Equal(t, held, w.Find(rule.Claim) != nil)
		w.Adopt(rule, 0)

		reading := randomReading(&stream, market.Probes)
		var met [Dimensions][]rank
		for slot := range w.used.slots {
			if r := &w.rules[slot]; reading.Meets(r.When) {
				met[r.Dimension] = append(met[r.Dimension], r.rank(0)+bias.bonus[r.Emotion])
			}
		}
		var want [3][Dimensions]Rule
		for d := range met {
			slices.Sort(met[d])
			for i := range min(len(want), len(met[d])) {
				want[i][d] = w.rules[met[d][len(met[d])-1-i].slot()]
			}
		}
		var got [3]Recall
		w.Retrieve(reading, &bias, got[:])
		for d := range Dimension(Dimensions) {
			for i := range got {
				require.True(t, want[i][d] == *w.Recalled(&got[i], d), "%v for %v", d, reading)
			}
		}
	}
	assert.Equal(t, 96+4*32+4*8, w.Len())
}

func TestScansSeeTheRulesAsTheyAre(t *testing.T) {
	stream, w := sim.Key{Seed: 2}.Stream(), newWitness()
	w.params.ForecastQuota, w.params.GuardQuota = 13, 3
	w.Reset(w.params, 0.02, w)
	demurrage := NewDemurrage(w.params)
	for now := sim.Tick(1); now < 100_000; now += CuratorTicks {
		rule := insight(randomClaim(&stream), float32(0.1+0.8*stream.Float64()))
		rule.Origin = FromTemplate + Origin(stream.IntN(int(FromLethe)))
		w.Adopt(rule, now)
		w.Doubt(randomClaim(&stream), 0.05, now)
		w.Curate(now, demurrage)

		d, guardConfidence := Dimension(stream.IntN(Dimensions)), float64(stream.IntN(11))/10
		var obeyed []Rule
		var weakest *Rule
		for rule := range w.Shelf(d) {
			if rule.Obeyed(guardConfidence) {
				obeyed = append(obeyed, *rule)
			}
			if weakest == nil || rule.Confidence < weakest.Confidence {
				weakest = rule
			}
		}
		require.True(t, slices.Equal(obeyed, w.AppendObeyed(nil, guardConfidence, d)), "%v at tick %d", d, now)
		if slot, _ := w.room(d, 1); w.used.has(slot) {
			require.Same(t, weakest, &w.rules[slot])
		}
		confirmed := 0
		for rule := range w.All {
			confirmed += int(portable.OneIf(sim.Tick(rule.confirmedAt) > now-1000))
		}
		_, counted := w.Census(now - 1000)
		require.Equal(t, confirmed, counted)
	}
}

func TestTwoRulesOutvoteTheBestOnlyIfTheyAgreeAndWeighMore(t *testing.T) {
	base := Forecast{Levels: when(market.Gas, market.Middle), Chances: [market.ForecastProbes]float32{market.Gas: 0.4}}
	advised := func(recalled int, last market.Level, estimates ...float32) (market.Level, float32) {
		w, reading := newWitness(), market.Reading(0x3fffff)
		for i, level := range [...]market.Level{market.High, market.Low, last} {
			rule := insight(Claim{When: when(market.Probe(i), market.High), Dimension: Gas, Level: level}, 0.5)
			rule.Estimate = estimates[i]
			w.Adopt(rule, 0)
		}
		f, recalls := base, make([]Recall, recalled)
		w.Retrieve(reading, &Bias{}, recalls)
		w.Advise(&f, recalls, 0.5)
		return f.Levels.Level(market.Gas), f.Chances[market.Gas]
	}
	expect := func(level market.Level, chance float32) func(market.Level, float32) {
		return func(gotLevel market.Level, gotChance float32) {
			t.Helper()
			assert.Equal(t, level, gotLevel)
			assert.Equal(t, chance, gotChance)
		}
	}
	expect(market.High, 0.7)(advised(1, market.Low, 0.7, 0.65, 0.6))
	expect(market.Low, 0.65)(advised(3, market.Low, 0.7, 0.65, 0.6))
	expect(market.High, 0.7)(advised(3, market.Middle, 0.7, 0.65, 0.6))
	expect(market.High, 0.7)(advised(3, market.Low, 0.7, 0.55, 0.5))
	expect(market.Middle, 0.4)(advised(1, market.Low, 0.39, 0.3, 0.2))
}

func TestAGuardIsObeyedFromExactlyTheConfidenceAskedOrThatOfThePlaybook(t *testing.T) {
	obeyed := func(confidence float32, asked float64) bool {
		w, guard := newWitness(), Guard(GasGuard, when(market.Gas, market.High))
		w.Adopt(insight(guard, 0.5), 0)
		slot, _ := w.slotOf(guard)
		w.rules[slot].Confidence = confidence
		w.discount(slot, 1, 0)
		recalls := make([]Recall, 1)
		w.Retrieve(guard.When, &Bias{}, recalls)
		guards := w.Advise(&Forecast{}, recalls, asked)
		assert.Equal(t, guards, w.Obeyed(&recalls[0], asked))
		assert.Equal(t, guards != 0, len(w.AppendObeyed(nil, asked, GasGuard)) == 1)
		return guards == 1<<GasGuard
	}
	assert.True(t, obeyed(0.5, 0.5))
	assert.False(t, obeyed(0.5, math.Nextafter(0.5, 1)))
	assert.True(t, obeyed(PlaybookConfidence, 1))
	assert.False(t, obeyed(math.Nextafter32(PlaybookConfidence, 0), 1))
}

func TestARuleWhoseConfidenceIsNoNumberIsRefused(t *testing.T) {
	assert.False(t, newWitness().Adopt(insight(Guard(GasGuard, when(market.Gas, market.High)), float32(math.NaN())), 0))
}

func TestMoodAndConfidenceDecideWhichRuleIsRecalled(t *testing.T) {
	w := newWitness()
	trusted := insight(Claim{when(market.Gas, market.High), Direction, market.High, Long}, 0.6)
	fearful := insight(Claim{when(market.Gas, market.High), Direction, market.Low, Long}, 0.4)
	fearful.Emotion = 3
	w.Adopt(trusted, 0)
	w.Adopt(fearful, 0)
	var bias Bias
	recall := func() Claim {
		var recalls [1]Recall
		w.Retrieve(trusted.When, &bias, recalls[:])
		return w.Recalled(&recalls[0], Direction).Claim
	}
	assert.Equal(t, trusted.Claim, recall())
	bias.Set(3, 0.15)
	assert.Equal(t, fearful.Claim, recall())
}

func TestAFullShelfEvictsOnlyItsOwnLessTrustedRules(t *testing.T) {
	stream, w := sim.Key{Seed: 1}.Stream(), newWitness()
	direction := Claim{when(market.Gas, market.High), Direction, market.High, Long}
	w.Adopt(insight(direction, 0.15), 0)
	gas := func() Claim {
		for {
			if claim := (Claim{randomReading(&stream, 3), Gas, market.High, Short}); w.Find(claim) == nil {
				return claim
			}
		}
	}
	weakest := gas()
	w.Adopt(insight(weakest, 0.2), 0)
	for w.Len() < 33 {
		w.Adopt(insight(gas(), 0.5), 0)
	}
	assert.False(t, w.Adopt(insight(gas(), 0.2), 0))
	assert.True(t, w.Adopt(insight(gas(), 0.3), 0))
	assert.Equal(t, []Claim{weakest}, w.retired)
	assert.NotNil(t, w.Find(direction))
	confidence, _ := w.Census(0)
	assert.InDelta(t, 0.15+31*0.5+0.3, confidence, 1e-4)
}

func TestAdmissionWeighsTheCaseAndRejectsRepeats(t *testing.T) {
	two := when(market.Gas, market.High).With(market.Trend, market.Low)
	admit := func(w *witness, condition market.Reading, strength float64) *Rule {
		c := Candidate{insight(Claim{condition, Yield, market.High, Short}, 0.5), strength, strength, 0}
		if !w.Admit(&c, 0) {
			return nil
		}
		return w.Find(c.Claim)
	}
	assert.Nil(t, admit(newWitness(), two, 0.3), "0.425 is below the floor")
	assert.Equal(t, float32(0.3), admit(newWitness(), two, 0.5).Confidence, "0.525 is doubtful")

	w := newWitness()
	assert.Equal(t, float32(0.5), admit(w, two, 1).Confidence)
	assert.Nil(t, admit(w, two, 1), "the same claim")
	assert.Nil(t, admit(w, two.With(market.Drift, market.Low), 1), "a cosine of 0.87")
	assert.NotNil(t, admit(w, when(market.Gas, market.High), 1), "a cosine of 0.82")
}

func TestDemurrageHalvesAnUnconfirmedRuleInItsHalfLife(t *testing.T) {
	for name, test := range map[string]struct {
		kind   Kind
		origin Origin
		days   float64
	}{
		"insight": {Insight, FromEpisodes, 7}, "heuristic": {Heuristic, FromOracle, 14}, "fragment": {Fragment, FromLethe, 1},
		"inherited": {Heuristic, FromTestament, 7}, "bloodstain": {Warning, FromBloodstain, 42},
	} {
		mortal, immortal := newWitness(), newWitness()
		rule := Rule{Claim: Guard(ExitGuard, when(market.Gas, market.High)), Confidence: 0.6, Kind: test.kind, Origin: test.origin}
		mortal.Adopt(rule, -roundTicks)
		immortal.Adopt(rule, -roundTicks)
		demurrage := NewDemurrage(mortal.params)
		curateUntil := func(from, days float64) {
			for now := market.Days(from); now < market.Days(days); now += CuratorTicks {
				mortal.Curate(now, demurrage)
				immortal.Curate(now, nil)
			}
		}
		curateUntil(0, test.days)
		assert.InDelta(t, 0.3, mortal.Find(rule.Claim).Confidence, 0.025, name)
		curateUntil(test.days, 3*test.days)
		assert.Equal(t, []Claim{rule.Claim}, mortal.retired, name)
		assert.Equal(t, float32(0.6), immortal.Find(rule.Claim).Confidence, name)
	}
}

func TestEveryConclusionHasItsOwnNumber(t *testing.T) {
	for i, claim := range Conclusions() {
		assert.Equal(t, i, claim.Conclusion())
		assert.NotEqual(t, market.Unset, claim.Level)
	}
}

func TestADreamNeverDisplacesAValidatedRule(t *testing.T) {
	w := newWitness()
	guard := func(p market.Probe) Claim { return Guard(ExitGuard, when(p, market.High)) }
	for p := range market.Probe(guardSlots) {
		w.Adopt(Rule{Claim: guard(p), Confidence: 0.7, Origin: FromTemplate}, 0)
	}
	dream := Rule{Claim: guard(guardSlots), Confidence: 0.2, Origin: FromDream}
	w.Doubt(guard(0), 0.15, 0)
	assert.False(t, w.Stage(dream, 0), "not even one that has since lost confidence")

	w.Doubt(guard(0), 0, 0)
	w.Curate(0, nil)
	w.Adopt(insight(guard(0), 0.25), 0)
	assert.True(t, w.Stage(dream, 0), "a doubtful rule gives way")
	assert.False(t, w.Stage(dream, 0), "a repeat is dropped")
}

func TestAnUntestedHypothesisExpiresButACausalLinkNeverDecays(t *testing.T) {
	w := newWitness()
	link := Rule{Claim: Claim{when(market.Gas, market.High), Gas, market.High, Short}, Confidence: 0.2, Kind: CausalLink, Origin: FromTestament}
	dream := Rule{Claim: Guard(ExitGuard, link.When), Confidence: 0.2, Kind: CausalLink, Origin: FromDream}
	w.Adopt(link, 0)
	w.Stage(dream, 0)
	demurrage := NewDemurrage(w.params)
	for now := sim.Tick(0); now < untestedTicks+roundTicks; now += CuratorTicks {
		require.Empty(t, w.retired)
		if w.Curate(now, demurrage); now >= untestedTicks && len(w.retired) > 0 {
			break
		}
	}
	assert.Equal(t, []Claim{dream.Claim}, w.retired)
	assert.Equal(t, float32(0.2), w.Find(link.Claim).Confidence)
}
