package agents

import (
	"cmp"
	"slices"

	"github.com/bardo-sim/bardo/grimoire"
)

// The most rules that a testament holds, by the reserve that pays for it.
const (
	standardTestament = 10
	richTestament     = grimoire.Capacity
)

// bequest is what waits at a seat for its next Golem.
type bequest struct {
	// A testament lies in brief or, if it supersedes the backup, in the backup's place.
	testament, crypt, brief []grimoire.Rule
	bloodstain              []grimoire.Claim
	// reviewed says that the testament is the dead Golem's last word, and so
	// supersedes its backup.
	reviewed bool
	// disowned counts the rules that the testament leaves out as wrong.
	disowned int
}

func newBequest(w *world) bequest {
	if !w.on.MemoryServices || !w.replaced {
		return bequest{}
	}
	return bequest{
		brief:      make([]grimoire.Rule, 0, standardTestament),
		crypt:      make([]grimoire.Rule, 0, grimoire.Capacity),
		bloodstain: make([]grimoire.Claim, 0, maxScars),
	}
}

// writeTestament keeps the most trusted rules, and leaves out those that the
// Golem's own outcomes went against. The draft is empty space to work in.
func (b *bequest) writeTestament(store *grimoire.Store, entries int, draft []grimoire.Rule) {
	b.disowned = 0
	for rule := range store.All {
		if rule.Evidence < 1 {
			b.disowned++
		} else if rule.Origin != grimoire.FromTemplate {
			draft = append(draft, *rule)
		}
	}
	slices.SortStableFunc(draft, func(x, y grimoire.Rule) int { return cmp.Compare(y.Confidence, x.Confidence) })
	b.testament = b.brief
	if b.reviewed = entries == richTestament; b.reviewed {
		b.testament, b.crypt = b.crypt, b.crypt[:0]
	}
	b.testament = append(b.testament[:0], draft[:min(len(draft), entries)]...)
}

// testamentGrade describes a testament, for the record.
type testamentGrade struct {
	written                     bool
	completeness, actionability float64
	predictions                 int64
}

func (b *bequest) grade() testamentGrade {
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
	return testamentGrade{true, float64(sections) / 4, float64(trading) / float64(max(len(b.testament), 1)), int64(suspected)}
}

// backUp copies the store to the Crypt, unreviewed.
func (b *bequest) backUp(store *grimoire.Store) {
	b.crypt = store.AppendSlots(b.crypt[:0])
}
