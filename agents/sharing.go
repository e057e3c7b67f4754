package agents

import (
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/grimoire"
)

// board holds the latest rules posted for a clade. Each reader keeps its own
// place, and one that falls too far behind misses the oldest.
type board struct {
	posted uint64
	posts  [64]post
}

type post struct {
	rule   grimoire.Rule
	author int
}

// anonymous is the author of what comes through the Lethe.
const anonymous = -1

func (b *board) post(rule *grimoire.Rule, author int) {
	b.posts[b.posted%uint64(len(b.posts))] = post{*rule, author}
	b.posted++
}

// read weighs what others have posted since the seat's last visit.
func (s *seat) read(b *board, place *uint64, origin grimoire.Origin) {
	size := uint64(len(b.posts))
	for i := max(*place+size, b.posted) - size; i < b.posted; i++ {
		if p := &b.posts[i%size]; p.author != s.key.Seat {
			if admitted := s.borrow(&p.rule, origin); origin == grimoire.FromOracle {
				s.tally.rates[adoptions].Count(admitted)
			}
		}
	}
	*place = b.posted
}

// borrow weighs another Golem's rule, at a discount. A rule that the Golem
// already holds is recognised for free.
func (s *seat) borrow(rule *grimoire.Rule, origin grimoire.Origin) (admitted bool) {
	if s.store.Find(rule.Claim) != nil {
		return false
	}
	candidate := grimoire.Candidate{Rule: *rule, Utility: float64(rule.Confidence), Factual: 0.5, Recency: 1}
	kept, cost := s.Memory.OracleImport, ledger.Memory
	if origin == grimoire.FromLethe {
		kept, cost, candidate.Recency = s.Memory.LetheImport, ledger.Lethe, 0.5
	}
	candidate.Origin = origin
	candidate.Confidence *= float32(kept)
	return s.weigh(&candidate, cost)
}

// useServices pays for the memory services, and backs up the store. An immortal
// pays the same, but has no successor to read a backup.
func (s *seat) useServices() {
	if s.on.CryptOracle {
		s.account.Pay(ledger.Memory, s.prices.cryptPerWindow)
		if s.replaced {
			s.bequest.backUp(&s.store)
		}
	}
	if s.on.Lethe {
		s.account.Pay(ledger.Lethe, s.prices.lethePerWindow)
	}
	s.schedule(useServices, windowTicks)
}
