package imagination

import "math"

// Phase is the dreamer's band of vitality.
type Phase uint8

// The phases, in the order of package clocks.
const (
	Thriving Phase = iota
	Stable
	Conservation
	Declining
	Terminal
)

// Mood is the dreamer's pleasure, arousal and dominance. The zero value is neutral.
type Mood struct{ Pleasure, Arousal, Dominance float64 }

// marked is how far from neutral an axis must be to colour a dream. Moods are
// averages of many small emotions, and seldom go much further.
const marked = 0.05

func (m Mood) confident() bool { return m.Pleasure > marked && m.Dominance > marked }
func (m Mood) anxious() bool   { return m.Arousal > 2*marked && m.Pleasure < -marked }
func (m Mood) depleted() bool  { return m.Arousal < marked && m.Dominance < -marked }

// warmth is added to the creative temperature.
func (m Mood) warmth() float64 {
	switch {
	case m.confident():
		return 0.1
	case m.depleted():
		return -0.3
	}
	return 0
}

// shares divides a dream among reflection, creation and foreboding.
func (m Mood) shares(creativeFloor float64) [3]float64 {
	reflection, creation, foreboding := 0.3, 0.4, 0.3
	switch {
	case m.confident():
		reflection, creation, foreboding = 0.2, 0.6, 0.2
	case m.anxious():
		reflection, creation, foreboding = 0.35, 0.1, 0.55
	case m.depleted():
		reflection, creation, foreboding = 0.7, 0.1, 0.2
	}
	rest := (1 - max(creation, creativeFloor)) / (reflection + foreboding)
	return [3]float64{float64(reflection * rest), max(creation, creativeFloor), float64(foreboding * rest)}
}

// creativeMode is one of Boden's three.
type creativeMode uint8

const (
	combine creativeMode = iota
	explore
	transform
)

// Each phase has a share of the full effort, and divides creation among the modes.
var byPhase = [...]struct {
	effort float64
	modes  [3]float64
}{
	Thriving:     {1, [3]float64{combine: 0.2, explore: 0.3, transform: 0.5}},
	Stable:       {0.75, [3]float64{combine: 0.3, explore: 0.5, transform: 0.2}},
	Conservation: {0.4, [3]float64{combine: 0.5, explore: 0.3, transform: 0.2}},
	Declining:    {0.2, [3]float64{combine: 1}},
	Terminal:     {},
}

// budget is a dream's acts of each sort.
type budget struct {
	reflection, foreboding int
	creation               [3]int
}

func (b *budget) total() int {
	return b.reflection + b.creation[0] + b.creation[1] + b.creation[2] + b.foreboding
}

func (p *Params) budget(phase Phase, mood Mood, cycle int) budget {
	// The rounding moves on with each dream, by the golden ratio, so that even a
	// mode with under one act to its name gets its share in turn.
	_, offset := math.Modf(float64(float64(cycle) * math.Phi))
	acts := divide(int(math.Round(float64(p.Effort)*byPhase[phase].effort)), mood.shares(p.CreativeFloor), offset)
	return budget{reflection: acts[0], creation: divide(acts[1], byPhase[phase].modes, offset), foreboding: acts[2]}
}

// divide splits total into whole parts. Over all offsets in [0, 1), their means are exactly in proportion.
func divide(total int, shares [3]float64, offset float64) [3]int {
	first := min(int(float64(float64(total)*shares[0])+offset), total)
	second := min(int(float64(float64(total)*(shares[0]+shares[1]))+offset), total)
	return [3]int{first, second - first, total - second}
}
