package thesis

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

// invented is a search of two trials on two markets, with six held out. Made gives each run's profit and deaths.
func invented(made func(Slot) (float64, int64)) (Search, error) {
	design := Design{Scope: Synthetic, Alpha: 0.05}
	d := &SearchDesign{
		Axes: []Axis{{Key: "model.traits.risk"}}, Arms: []record.Arm{"6", "7"}, Trials: 2, Repetitions: 2, Holdout: 6, Folds: 1,
		Cells: []SearchCell{{Cell{Design: design}, 2, []record.Arm{"7"}}}, Values: [][]string{{"0"}, {"1"}, {"2"}},
	}
	return AnalyzeSearch(d, design, func(position int) (record.Run, error) {
		slot := d.At(position)
		profit, deaths := made(slot)
		run := living(d.Arms[slot.Arm], slot.Market, 0, profit/4, 3*profit/4)
		run.Counts.Deaths.Economic, run.Yardsticks = deaths, &record.Yardsticks{Informed: new(1000.0)}
		return run, nil
	})
}

func TestHeldOutRunsGiveTheVerdictAndNoChoice(t *testing.T) {
	for lead, verdict := range map[float64]MoneyVerdict{200: MoneyBetter, -200: MoneyWorse} {
		s, err := invented(func(s Slot) (float64, int64) {
			if s.HeldOut {
				return 300 + float64(s.Market) + float64(s.Trial)*(50+float64(s.Arm)*lead), 2
			}
			return 100 * float64(s.Trial), 2
		})
		require.NoError(t, err)
		assert.Equal(t, verdict, s.Money.Mortality.Verdict)
		assert.InDelta(t, lead/1000, *s.Cells[0].Share, 1e-9)
		immortal, mortal := s.Cells[0].Winners[0], s.Cells[0].Winners[1]
		assert.Equal(t, []Setting{{"model.traits.risk", "2", "0"}}, mortal.Settings)
		assert.InDelta(t, 50.0/200, *immortal.Survived, 1e-9)
		assert.Equal(t, 4, immortal.Deflation.Trials)
	}
}

func TestATunedMortalMustStillDie(t *testing.T) {
	withDeaths := func(deaths ...int64) (Search, error) {
		return invented(func(s Slot) (float64, int64) { return 100 * float64(1+s.Trial), deaths[s.Trial] })
	}
	s, err := withDeaths(9, 2, 1)
	require.NoError(t, err)
	assert.Equal(t, []int{2}, s.Cells[0].Winners[0].Trials)
	assert.Equal(t, []int{1}, s.Cells[0].Winners[1].Trials, "one death in two seats is too few")

	_, err = withDeaths(9, 1, 1)
	assert.ErrorIs(t, err, ErrUndying)
}

func TestALeadThatAnotherSearchMightReverseIsNoVerdict(t *testing.T) {
	// The mortal's second trial trails its first by 100 on average. With a wide swing it wins on some markets.
	for swing, verdict := range map[float64]MoneyVerdict{0: MoneyBetter, 400: MoneyInconclusive} {
		s, err := invented(func(s Slot) (float64, int64) {
			if s.HeldOut {
				return 1000 + float64(s.Arm)*(110+float64(s.Market)), 2
			}
			return 1000 + float64(s.Arm*(s.Trial/2))*(swing*(float64(s.Market)-0.5)-100), 2
		})
		require.NoError(t, err)
		assert.Equal(t, verdict, s.Money.Mortality.Verdict)
	}
}
