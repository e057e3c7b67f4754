package clocks

import "github.com/bardo-sim/bardo/internal/base/portable"

// Phase is a band of vitality, which sets how a Golem behaves.
type Phase uint8

// The phases, from full vitality to none.
const (
	Thriving Phase = iota
	Stable
	Conservation
	Declining
	Terminal
	Phases = 5
)

func (p Phase) String() string {
	return [Phases]string{"thriving", "stable", "conservation", "declining", "terminal"}[p]
}

var phaseFloor = [Phases]float64{0.7, 0.5, 0.3, 0.1, 0}

// next drops at once, but rises only into a phase whose floor is cleared by the margin.
func (p Phase) next(vitality, margin float64) Phase {
	for vitality < phaseFloor[p] {
		p++
	}
	for p > Thriving && vitality >= phaseFloor[p-1]+margin {
		p--
	}
	return p
}

// sigmoid tabulates a logistic curve on [0, 1]. Interpolating it is right to
// 10⁻⁵, and far quicker than two exponentials a tick.
type sigmoid [sigmoidSteps + 2]float64

const sigmoidSteps = 512

const economicSteepness, epistemicSteepness = 10, 8

var economicVitality, epistemicVitality = newSigmoid(0.3, economicSteepness), newSigmoid(0.4, epistemicSteepness)

func newSigmoid(centre, steepness float64) (s sigmoid) {
	for i := range s {
		s[i] = portable.Logistic(steepness * (float64(float64(i)/sigmoidSteps) - centre))
	}
	return s
}

func (s *sigmoid) at(x float64) float64 {
	x = float64(x * sigmoidSteps)
	i := int(x)
	return portable.Toward(s[i], s[i+1], x-float64(i))
}

// youth is the factor by which age alone lowers vitality, until it reaches 0.
func youth(ageTicks int) float64 {
	return 1 - float64(float64(ageTicks)*(0.3/200_000))
}
