package daimon

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/sim"
)

func newDaimon(byModel bool, noise float64) *Daimon {
	return new(New(&Params{MoodRate: 0.05, AppraisalNoise: noise, OverrideDistance: 1, CongruenceWeight: 0.15, RiskTilt: 1, ThresholdTilt: 1, ExplorationTilt: 1, SharingTilt: 1}, byModel, sim.Key{Seed: 1}.Stream()))
}

func TestMoodTakesATwentiethOfEachEmotionAndFades(t *testing.T) {
	d := newDaimon(false, 0)
	d.Feel(TradeClosed(1))
	assert.InDelta(t, 0.05*0.5*0.6, d.Mood().Pleasure, 1e-12)
	assert.Equal(t, Joy, d.Label())
	for range 3 {
		d.Fade()
	}
	assert.InDelta(t, 0.25, d.intensity, 1e-12, "half in 45 ticks")
	assert.InDelta(t, 0.015*0.79388, d.Mood().Pleasure, 1e-6, "5% in each ten")
}

func TestOctantsNameEmotions(t *testing.T) {
	for want, pad := range map[Label]PAD{
		Joy: {1, 1, 1}, Trust: {1, 1, -1}, Anticipation: {1, -1, 1}, Anger: {-1, 1, 1},
		Fear: {-1, 1, -1}, Disgust: {-1, -1, 1}, Sadness: {-1, -1, -1},
	} {
		assert.Equal(t, want, pad.Label())
	}
}

func TestFearCutsRiskAndLowersThresholds(t *testing.T) {
	d := newDaimon(false, 0)
	calm := d.Modulation()
	assert.Equal(t, (*Daimon)(nil).Modulation(), calm)
	for range 50 {
		d.Feel(TradeClosed(-4))
	}
	afraid := d.Modulation()
	assert.Equal(t, 0.6, afraid.Risk)
	assert.Less(t, afraid.Tier1Threshold, afraid.Tier2Threshold)
	assert.Less(t, afraid.Tier2Threshold, 1.0)
	assert.Greater(t, afraid.Exploration, 1.0)
}

// The distance of three normal deviates follows the χ distribution, which gives these rates.
func TestTheHallucinationRateFollowsFromTheNoise(t *testing.T) {
	for noise, want := range map[float64]float64{0: 0, 0.4: 0.10, 0.49: 0.245} {
		d, rate := newDaimon(true, noise), 0.0
		for range 20_000 {
			if _, overridden := d.Appraise(Cue{RegimeShifted: true}, Joy); overridden {
				rate += 1.0 / 20_000
			}
		}
		assert.InDelta(t, want, rate, 0.01)
	}
	modelled, _ := newDaimon(false, 0.4).Appraise(Cue{RegimeShifted: true}, Joy)
	assert.False(t, modelled)
}

func TestAModelAppraisalIsColouredByTheMemoryRecalled(t *testing.T) {
	pleasure := func(recalled Label) float64 {
		d := newDaimon(true, 0)
		d.params.RecallWeight = 0.25
		d.Appraise(Cue{RegimeShifted: true}, recalled)
		return d.Mood().Pleasure
	}
	assert.Greater(t, pleasure(Joy), pleasure(Fear))
}

func TestTheMostPressingClockNamesTheFeeling(t *testing.T) {
	well := Prospects{Credit: 1, RunwayDays: 100, Fitness: 0.6}
	broke, lost := well, well
	broke.Credit, broke.RunwayDays, lost.Fitness = 0.2, 1, 0.15
	assert.Equal(t, []Label{Trust, Fear, Sadness}, []Label{Mortality(&well).Label, Mortality(&broke).Label, Mortality(&lost).Label})
	assert.Positive(t, Mortality(&well).Pleasure)
	assert.Negative(t, Mortality(&broke).Pleasure)
}
