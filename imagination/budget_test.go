package imagination

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// meanBudget returns the mean acts of reflection, of each creative mode, and of foreboding.
func meanBudget(phase Phase, mood Mood) (means [5]float64) {
	const dreams = 1000
	p := DefaultParams()
	for cycle := range dreams {
		b := p.budget(phase, mood, cycle)
		for i, acts := range [...]int{b.reflection, b.creation[combine], b.creation[explore], b.creation[transform], b.foreboding} {
			means[i] += float64(acts) / dreams
		}
	}
	return means
}

func TestEachPhaseFavoursItsCreativeMode(t *testing.T) {
	for phase, want := range map[Phase][]float64{
		Thriving: {0.2, 0.3, 0.5}, Stable: {0.3, 0.5, 0.2}, Conservation: {0.5, 0.3, 0.2}, Declining: {1, 0, 0},
	} {
		b := meanBudget(phase, Mood{})
		creative := b[1] + b[2] + b[3]
		assert.InDeltaSlice(t, want, []float64{b[1] / creative, b[2] / creative, b[3] / creative}, 0.06, "phase %d", phase)
	}
	assert.Zero(t, meanBudget(Terminal, Mood{}))
}

func TestMoodTiltsTheBudgetButAFifthStaysCreative(t *testing.T) {
	neutral := meanBudget(Thriving, Mood{})
	confident, anxious, depleted := meanBudget(Thriving, Mood{0.3, 0, 0.3}), meanBudget(Thriving, Mood{-0.3, 0.3, 0}), meanBudget(Thriving, Mood{0, -0.3, -0.3})
	assert.Greater(t, confident[3], neutral[3])
	assert.Greater(t, anxious[4], neutral[4])
	assert.Greater(t, depleted[0], neutral[0])
	for _, b := range [][5]float64{anxious, depleted} {
		assert.InDelta(t, 0.2, (b[1]+b[2]+b[3])/14, 0.002)
	}
}

func TestATerminalGolemImaginesNothing(t *testing.T) {
	d := newDreamer(t, "base", 1, nil)
	d.liveUntil(2000)
	replayed := d.Replay(&d.Memory).Work
	dream := d.Imagine(Numeric{}, &d.Memory, Terminal, Mood{})
	assert.Empty(t, dream.Hypotheses)
	assert.Equal(t, replayed, dream.Work)
}
