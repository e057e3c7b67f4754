package observer

import (
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// claimSet has a bit for every possible claim.
type claimSet [(conditionCount*grimoire.ConclusionCount + 63) / 64]uint64

// There are C(n, k)·3ᵏ conditions on k of n probes.
const (
	singles        = 3 * market.Probes
	pairs          = singles * 3 * (market.Probes - 1) / 2
	triples        = pairs * (market.Probes - 2)
	conditionCount = 1 + singles + pairs + triples
)

// firstOfLength[k] counts the conditions on fewer than k probes.
var firstOfLength = [grimoire.MaxConditions + 1]int{0, 1, 1 + singles, 1 + singles + pairs}

func (c *claimSet) add(claim grimoire.Claim) {
	i := place(claim)
	c[i/64] |= 1 << (i % 64)
}

// covers reports whether the set has the claim, with any of the optional conditions left out.
func (c *claimSet) covers(claim grimoire.Claim, optional market.Reading) bool {
	if optional == 0 {
		i := place(claim)
		return c[i/64]>>(i%64)&1 != 0
	}
	p, _, rest := optional.Cut()
	without := claim
	without.When = claim.When.With(p, market.Unset)
	return c.covers(claim, rest) || c.covers(without, rest)
}

func place(claim grimoire.Claim) int {
	// The combinatorial number system ranks the probes, and base 3 their levels.
	k, probes, levels, power := 0, 0, 0, 1
	for p := range market.Probes {
		if level := claim.When.Level(market.Probe(p)); level != market.Unset {
			probes += [...]int{p, p * (p - 1) / 2, p * (p - 1) * (p - 2) / 6}[k]
			k, levels, power = k+1, 3*levels+int(level-market.Low), 3*power
		}
	}
	return (firstOfLength[k]+probes*power+levels)*grimoire.ConclusionCount + claim.Conclusion()
}
