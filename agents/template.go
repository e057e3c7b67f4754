package agents

import "slices"

// Template names a built-in Strategy. Each starts with a few beliefs, and then follows its rules.
type Template string

// Templates lists them, the default first.
func Templates() []Template { return []Template{"adaptive", "momentum", "mean-reversion", "lp"} }

// Charter allows no venue for a name that is not among the Templates.
func (t Template) Charter() Charter {
	momentum := []string{"when trend high then price up in 90 ticks", "when trend low then price down in 90 ticks"}
	reversion := []string{"when stretch low then price up in 90 ticks", "when stretch high then price down in 90 ticks"}
	provider := []string{
		"when yield high then yield high in 15 ticks", "when yield low then yield low in 15 ticks",
		"when volatility high then volatility high in 15 ticks", "when volatility low then volatility low in 15 ticks",
	}
	switch t {
	case "adaptive":
		return Charter{Spot: true, Liquidity: true, Playbook: slices.Concat(momentum, reversion, provider)}
	case "momentum":
		return Charter{Spot: true, Playbook: momentum}
	case "mean-reversion":
		return Charter{Spot: true, Playbook: reversion}
	case "lp":
		return Charter{Liquidity: true, Playbook: provider}
	}
	return Charter{}
}

// Decide takes the advice.
func (Template) Decide(s *Situation) Intent { return s.Advice }
