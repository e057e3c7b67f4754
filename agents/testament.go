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
	testament, crypt []grimoire.Rule
	bloodstain       []grimoire.Claim
	// reviewed says that the testament is the dead Golem's last word, and so
	// supersedes its backup.
	reviewed bool
}

func newBequest(on Mechanisms) bequest {
	if !on.MemoryServices || !on.mortal() {
		return bequest{}
	}
	return bequest{
		testament:  make([]grimoire.Rule, 0, grimoire.Capacity),
		crypt:      make([]grimoire.Rule, 0, grimoire.Capacity),
		bloodstain: make([]grimoire.Claim, 0, maxScars),
	}
}

// writeTestament keeps the most trusted rules, and leaves out those that the
// Golem's own outcomes went against.
func (b *bequest) writeTestament(store *grimoire.Store, entries int) {
	b.testament = b.testament[:0]
	for rule := range store.All {
		if rule.Origin != grimoire.FromTemplate && rule.Evidence >= 1 {
			b.testament = append(b.testament, *rule)
		}
	}
	slices.SortStableFunc(b.testament, func(x, y grimoire.Rule) int { return cmp.Compare(y.Confidence, x.Confidence) })
	b.testament = b.testament[:min(len(b.testament), entries)]
	b.reviewed = entries == richTestament
}

// backUp copies the store to the Crypt, unreviewed.
func (b *bequest) backUp(store *grimoire.Store) {
	b.crypt = b.crypt[:0]
	for rule := range store.All {
		if rule.Origin != grimoire.FromTemplate {
			b.crypt = append(b.crypt, *rule)
		}
	}
}
