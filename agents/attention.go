package agents

import "github.com/bardo-sim/bardo/market"

// attention is the chance, in 32nds, of considering each probe. One word has the even
// probes and the other the odd, in ten bits each, so that one subtraction draws for them all.
type attention [2]uint64

// everyField has the lowest bit of each probe's ten.
const everyField = 1 | 1<<10 | 1<<20 | 1<<30 | 1<<40 | 1<<50

func (a *attention) of(p market.Probe) int { return int(a[p%2] >> (p / 2 * 10) & 63) }

func (a *attention) set(p market.Probe, chance int) {
	a[p%2] ^= uint64(a.of(p)^chance) << (p / 2 * 10)
}

// attend turns random bits, five for each probe, into the set of probes whose draw is below their chance.
func (a *attention) attend(draw uint64) uint16 {
	below := func(chances, draws uint64) uint64 { return (chances + ^draws&(31*everyField)) & (32 * everyField) }
	// The probes' bits come in pairs ten apart, which are closed up into fours and then into one run.
	set := below(a[0], draw)>>5 | below(a[1], draw>>5)>>4
	set = (set | set>>8) & (15 | 15<<20 | 15<<40)
	return uint16(set | set>>16 | set>>32)
}

// heed moves attention a step toward, or away from, the probes of a condition.
// It lasts for the life, and is not inherited.
func (a *attention) heed(when market.Reading, step int) {
	for when != 0 {
		p, _, rest := when.Cut()
		a.set(p, min(max(a.of(p)+step, 1), 32))
		when = rest
	}
}
