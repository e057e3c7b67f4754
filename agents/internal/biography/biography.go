// Package biography keeps the record of each life at a seat. No Golem acts on any of it.
package biography

import (
	"cmp"
	"math"
	"slices"

	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/clocks"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// Biography follows a seat's Golems, one after another.
type Biography struct {
	// Life is the present Golem's, or the last one's.
	Life
	kit     *kit.Kit
	book    rules.Book
	scratch *rules.Scratch
	open    bool
	// lastPlaybook is the predecessor's.
	lastPlaybook []grimoire.Claim
	growth       growth
	fledglings   fledglings
}

// New returns the biography of a seat whose book holds so many rules.
func New(k *kit.Kit, book rules.Book, scratch *rules.Scratch, capacity int) Biography {
	return Biography{kit: k, book: book, scratch: scratch, lastPlaybook: make([]grimoire.Claim, 0, capacity)}
}

// Begin opens the record of a newborn.
func (b *Biography) Begin() {
	b.Life = Life{key: b.kit.Key, bornAt: b.kit.Now, parent: fate{b.Death, b.age}}
	b.open, b.growth, b.fledglings = true, growth{}, fledglings{}
	b.kit.Tally.Counts[tally.Births]++
}

// Found notes the rules that a seat's first Golem starts with.
func (b *Biography) Found() { b.keepPlaybook() }

// Inherited counts the rules that a newborn has taken in.
func (b *Biography) Inherited(rules int64) {
	b.inherited = rules
	b.kit.Tally.Counts[tally.Inherited] += rules
}

// Promoted hears that a rule has reached the playbook, and whether it is a discovery.
func (b *Biography) Promoted(rule *grimoire.Rule, discovery bool) {
	b.novel += int64(portable.OneIf(discovery))
	b.fledglings.add(rule.Claim, b.kit.Now)
	if rule.Origin.Inherited() {
		b.validated++
		b.testedInheritance()
	}
}

// Retired hears that a rule has gone.
func (b *Biography) Retired(rule *grimoire.Rule) {
	if rule.Origin.Inherited() && !rule.Proven && rule.Evidence < 1 {
		b.invalidated++
		b.testedInheritance()
	}
}

// earlyTicks is how soon a skeptical heir is expected to have tested its inheritance.
const earlyTicks = 500

func (b *Biography) testedInheritance() {
	b.kit.Tally.Counts[tally.InheritedTested]++
	if b.kit.Age() <= earlyTicks {
		b.testedEarly++
	}
}

// Died notes a death.
func (b *Biography) Died(death clocks.Death) {
	k := b.kit
	b.Death, b.diedAt = death, k.Now
	k.Tally.Deaths[death.Cause()]++
	k.Tally.Mark(k.Now, k.Key.Seat, int64(death))
	k.Sketch("death", "")
	if k.Tracing {
		k.Note("death", "%v (%v) after %.1f days", death.Cause(), death, tally.Days(k.Age()))
	}
}

// End closes the record, once the costs of dying are in it. It appends the life, if one was open.
func (b *Biography) End(ended []Life, wouldHaveDiedAt sim.Tick) []Life {
	if !b.open {
		return ended
	}
	k := b.kit
	b.open, b.wouldHaveDiedAt = false, wouldHaveDiedAt
	b.pnl, b.divergence, b.age = k.Pnl(), b.keepPlaybook(), cmp.Or(b.diedAt, k.Now)-b.bornAt
	for _, rule := range b.book.AppendSlots(b.scratch.Rules[:0]) {
		if rule.Confidence > 0 {
			b.estate.add(&rule, k.Key.Generation)
		}
	}
	if avoided, known := b.avoidedParentsDeath(); known {
		k.Tally.Rates[tally.Avoidance].Count(avoided)
	}
	if sharpe, known := hourlySharpe(&b.firstDay); known && b.key.Generation > 0 {
		k.Tally.Rates[tally.SuccessorsFirstDay].Add(sharpe)
	}
	return append(ended, b.Life)
}

// keepPlaybook notes the present playbook in place of the last, and returns the
// cosine distance between the two as sets of claims.
func (b *Biography) keepPlaybook() float64 {
	before, shared := len(b.lastPlaybook), 0
	for _, claim := range b.lastPlaybook {
		if rule := b.book.Find(claim); rule != nil && active(rule) {
			shared++
		}
	}
	b.lastPlaybook = b.lastPlaybook[:0]
	for _, rule := range b.book.AppendSlots(b.scratch.Rules[:0]) {
		if active(&rule) {
			b.lastPlaybook = append(b.lastPlaybook, rule.Claim)
		}
	}
	if before+len(b.lastPlaybook) == 0 {
		return 0
	}
	return 1 - float64(shared)/math.Sqrt(float64(max(before*len(b.lastPlaybook), 1)))
}

// NotePlaybook writes into the trace the rules that the Golem acts on.
func (b *Biography) NotePlaybook() {
	var playbook []record.Rule
	actedOn := b.book.AppendActedOn(nil, rules.Every)
	for _, rule := range b.book.AppendSlots(nil) {
		if slices.Contains(actedOn, rule) {
			playbook = append(playbook, record.Rule{
				Claim: rule.String(), Dimension: rule.Dimension.String(), Confidence: float64(rule.Confidence), Estimate: float64(rule.Estimate),
				Observations: int64(rule.Observations), Origin: rule.Origin.String(), Generations: int64(rule.Generations),
			})
		}
	}
	b.kit.Note("playbook", "acts on %d of its %d rules", len(playbook), b.book.Len()).Playbook = playbook
}
