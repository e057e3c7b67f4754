package legacy

import (
	"cmp"
	"math"
	"slices"

	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/sim"
)

// Params set what passes from one Golem to another.
type Params struct {
	Inheritance          float64 `json:"inheritance" min:"0" max:"1" source:"spec" doc:"Confidence kept across each death"`
	OracleImport         float64 `json:"oracleImport" min:"0" max:"1" source:"spec" doc:"Confidence kept by a sibling's rule"`
	LetheImport          float64 `json:"letheImport" min:"0" max:"1" source:"spec" doc:"Confidence kept by another clade's rule"`
	BloodstainConfidence float64 `json:"bloodstainConfidence" min:"0" max:"0.69" source:"spec" doc:"Confidence with which a successor receives a bloodstain"`
	Heredity             bool    `json:"heredity" source:"spec" doc:"An heir has its predecessor's traits, style, niches and causal edges"`
	LegacyPrice          float64 `json:"legacyPrice" min:"0" max:"1" source:"spec" doc:"Share of the reserve left after settlement that writing a testament costs"`
}

// DefaultParams returns the standard constants.
func DefaultParams() Params {
	return Params{Inheritance: 0.85, OracleImport: 0.8, LetheImport: 0.5, BloodstainConfidence: 0.6, Heredity: true, LegacyPrice: 1}
}

// The most rules that a testament holds, by the reserve that pays for it.
const (
	standardTestament = 10
	richTestament     = grimoire.Capacity
)

// Bequest is what waits at a seat for its next Golem.
type Bequest struct {
	// A testament lies in brief or, if it supersedes the backup, in the backup's place.
	testament, crypt, brief []grimoire.Rule
	bloodstain              []grimoire.Claim
	// reviewed says that the testament is the dead Golem's last word, and so supersedes its backup.
	reviewed bool
	// disowned counts the rules that the testament leaves out as wrong.
	disowned int
}

// NewBequest takes the memory for one of so many rules.
func NewBequest(capacity int) Bequest {
	return Bequest{
		brief: make([]grimoire.Rule, 0, standardTestament), crypt: make([]grimoire.Rule, 0, capacity),
		bloodstain: make([]grimoire.Claim, 0, maxScars),
	}
}

// Clone returns a copy that shares nothing with it.
func (b Bequest) Clone() Bequest {
	b.testament, b.crypt, b.bloodstain = slices.Clone(b.testament), slices.Clone(b.crypt), slices.Clone(b.bloodstain)
	return b
}

// BackUp copies a book to the Crypt, unreviewed.
func (b *Bequest) BackUp(book rules.Book) { b.crypt = book.AppendSlots(b.crypt[:0]) }

// writeTestament keeps the most trusted of a Golem's rules, and leaves out those that its own outcomes went against.
func (b *Bequest) writeTestament(held []grimoire.Rule, entries int) {
	b.disowned = 0
	draft := held[:0]
	for _, rule := range held {
		if rule.Confidence > 0 && rule.Evidence < 1 {
			b.disowned++
		} else if rule.Confidence > 0 && rule.Origin != grimoire.FromTemplate {
			draft = append(draft, rule)
		}
	}
	slices.SortStableFunc(draft, func(x, y grimoire.Rule) int { return cmp.Compare(y.Confidence, x.Confidence) })
	b.testament = b.brief
	if b.reviewed = entries == richTestament; b.reviewed {
		b.testament, b.crypt = b.crypt, b.crypt[:0]
	}
	b.testament = append(b.testament[:0], draft[:min(len(draft), entries)]...)
}

// Foremost are the rules of the testament that go to the clade as well.
func (b *Bequest) Foremost() []grimoire.Rule {
	return b.testament[:min(len(b.testament), standardTestament)]
}

// Inherit empties the bequest into a newborn's book, and returns the number of rules that this took.
// None of them can enter the playbook until the heir's own outcomes have proven it.
func (b *Bequest) Inherit(book rules.Book, p *Params, now sim.Tick) (inherited int64) {
	take := func(rule grimoire.Rule, origin grimoire.Origin) {
		if !rule.Origin.Inherited() {
			rule.Generations = 0
		}
		rule.Origin, rule.Generations = origin, min(rule.Generations, math.MaxUint8-1)+1
		inherited += int64(portable.OneIf(book.Adopt(rule, now)))
	}
	for _, claim := range b.bloodstain {
		take(grimoire.Rule{
			Claim: claim, Kind: grimoire.Warning, Confidence: float32(p.BloodstainConfidence), Emotion: uint8(daimon.Fear),
		}, grimoire.FromBloodstain)
	}
	takeFaded := func(rules []grimoire.Rule, origin grimoire.Origin) {
		for _, rule := range rules {
			if rule.Confidence *= float32(p.Inheritance); rule.Confidence > 0 && rule.Origin != grimoire.FromTemplate {
				take(rule, origin)
			}
		}
	}
	takeFaded(b.testament, grimoire.FromTestament)
	if !b.reviewed {
		takeFaded(b.crypt, grimoire.FromCrypt)
	}
	b.testament, b.bloodstain, b.reviewed = b.testament[:0], b.bloodstain[:0], false
	return inherited
}

// Grade describes a testament, for the record. Its fields are those of record.Generation.
type Grade struct {
	Written                     bool
	Completeness, Actionability float64
	Predictions                 int64
}

// Grade is for a testament that has just been written.
func (b *Bequest) Grade() Grade {
	learned, guards, trading := 0, len(b.bloodstain), 0
	for i := range b.testament {
		rule := &b.testament[i]
		if rule.Proven {
			learned++
		}
		if rule.Dimension.IsGuard() {
			guards++
		}
		if rule.Dimension.IsGuard() || rule.Dimension == grimoire.Direction {
			trading++
		}
	}
	suspected := len(b.testament) - learned
	sections := min(learned, 1) + min(b.disowned, 1) + min(suspected, 1) + min(guards, 1)
	return Grade{true, float64(sections) / 4, float64(trading) / float64(max(len(b.testament), 1)), int64(suspected)}
}
