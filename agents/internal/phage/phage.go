// Package phage audits single rules that a Golem acts on. Evidence outweighs a long
// good record only slowly; a phage looks at the last 11 hours alone. It knows no more
// than the Golem's episodes, and is wrong as often as they mislead.
package phage

import (
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/policy"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Params set how rules are audited.
type Params struct {
	PerDay  float64 `json:"perDay" min:"0.001" max:"40" source:"spec" doc:"Phages a day"`
	Penalty float64 `json:"penalty" min:"0" max:"1" source:"spec" doc:"Confidence that a falsified rule loses"`
}

// DefaultParams returns the standard constants.
func DefaultParams() Params { return Params{PerDay: 2, Penalty: 0.25} }

const (
	lifeTicks = 50
	// fewestCases is the fewest episodes on which a phage will conclude.
	fewestCases = 3
)

const (
	release = iota
	conclude
)

// Phages are one Golem's. The zero value releases none.
type Phages struct {
	kit     *kit.Kit
	timer   kit.Timer
	params  *Params
	policy  *policy.Policy
	book    rules.Book
	scorer  *rules.Scorer
	scratch *rules.Scratch
	stream  sim.Stream
	// Suspect is the rule to test next, if one has been singled out.
	Suspect grimoire.Claim
	target  grimoire.Claim
}

// Start schedules the first.
func Start(k *kit.Kit, timer kit.Timer, params *Params, p *policy.Policy, book rules.Book, scorer *rules.Scorer, scratch *rules.Scratch) Phages {
	phages := Phages{kit: k, timer: timer, params: params, policy: p, book: book, scorer: scorer, scratch: scratch, stream: k.Key.For("phages")}
	phages.schedule()
	return phages
}

func (p *Phages) schedule() { p.timer.After(max(market.Days(1/p.params.PerDay), lifeTicks), release) }

// Wake takes an event of its timer.
func (p *Phages) Wake(stage uint8) {
	if stage == conclude {
		p.conclude()
		return
	}
	if p.policy.Phages {
		p.release()
	}
	p.schedule()
}

func (p *Phages) release() {
	p.target, p.Suspect = p.Suspect, grimoire.Claim{}
	if p.target.When == 0 || p.book.Find(p.target) == nil {
		p.target = grimoire.Claim{}
		for i, rule := range p.book.AppendActedOn(p.scratch.Rules[:0], 1<<p.scorer.Pick(p.stream.Float64())) {
			if p.stream.IntN(i+1) == 0 {
				p.target = rule.Claim
			}
		}
	}
	if p.target.When != 0 {
		p.kit.Pay(ledger.Phage, p.kit.Prices.Phage)
		p.timer.After(lifeTicks, conclude)
	}
}

// conclude confirms the rule, or cuts its confidence and makes it the next suspect.
func (p *Phages) conclude() {
	k, rule := p.kit, p.book.Find(p.target)
	cases, lift := p.book.Replay(p.target)
	tested := rule != nil && cases >= fewestCases
	finding := "inconclusive"
	if tested && lift > 0 {
		finding = "confirmed"
		p.book.Confirm(p.target, k.Now)
	} else if tested {
		finding, p.Suspect = "falsified", p.target
		p.book.Doubt(p.target, float64(rule.Confidence)-p.params.Penalty, k.Now)
	}
	k.Tally.Counts[tally.Phages]++
	k.Tally.Rates[tally.PhageConfirmations].Count(tested && lift > 0)
	k.Tally.Rates[tally.PhageKills].Count(tested && lift <= 0)
	if k.Tracing {
		k.Note("phage", "%s: %v (a lift of %+.2f in %d cases)", finding, p.target, lift, cases)
	}
}
