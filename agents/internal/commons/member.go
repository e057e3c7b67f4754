package commons

import (
	"github.com/bardo-sim/bardo/agents/internal/daimon"
	"github.com/bardo-sim/bardo/agents/internal/kit"
	"github.com/bardo-sim/bardo/agents/internal/ledger"
	"github.com/bardo-sim/bardo/agents/internal/policy"
	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/grimoire"
)

// Service is the Oracle or the Lethe, as a Golem has it.
type Service struct {
	On bool
	// Kept is the share of its confidence that a rule keeps on the way.
	Kept float64
}

// Member is one Golem's place in the commons.
type Member struct {
	kit     *kit.Kit
	commons *Commons
	book    rules.Book
	affect  *daimon.Daimon
	scratch *rules.Scratch

	oracle, lethe         Service
	oracleRead, letheRead uint64
}

// Join makes a member, who reads only what is posted from now on.
func (c *Commons) Join(k *kit.Kit, book rules.Book, affect *daimon.Daimon, scratch *rules.Scratch, oracle, lethe Service) Member {
	return Member{k, c, book, affect, scratch, oracle, lethe, c.oracle.posted, c.lethe.posted}
}

// Visit shares with the clade what the Golem has come to trust, and weighs what others have shared.
func (m *Member) Visit(p *policy.Policy) {
	if m.oracle.On {
		offers := m.book.AppendOffers(m.scratch.Rules[:0], p.OfferFrom, p.OfferLimit)
		m.Post(offers)
		m.kit.Tally.Counts[tally.Shared] += int64(len(offers))
		m.read(&m.commons.oracle, &m.oracleRead, grimoire.FromOracle)
	}
	m.read(&m.commons.lethe, &m.letheRead, grimoire.FromLethe)
}

// Post puts rules before the clade.
func (m *Member) Post(rules []grimoire.Rule) {
	for i := 0; i < len(rules) && m.oracle.On; i++ {
		m.commons.oracle.post(&rules[i], m.kit.Key.Seat)
	}
}

// Announce sends a newly promoted rule to other clades.
func (m *Member) Announce(rule *grimoire.Rule) {
	if c := m.commons; m.lethe.On && rule.Origin != grimoire.FromLethe && c.waiting < letheLimit {
		c.outbox[c.waiting] = grimoire.Rule{Claim: rule.Claim, Estimate: rule.Estimate, Confidence: rule.Confidence, Kind: grimoire.Fragment}
		c.waiting++
		m.kit.Tally.Counts[tally.Shared]++
	}
}

// Meet lets a newborn ask the Oracle for a sibling's playbook.
func (m *Member) Meet(sibling rules.Book) {
	if !m.oracle.On {
		return
	}
	held := sibling.AppendSlots(m.scratch.Rules[:0])
	for i := range held {
		if rule := &held[i]; rule.InPlaybook() && rule.Origin != grimoire.FromTemplate {
			m.borrow(rule, grimoire.FromOracle)
		}
	}
}

// Subscribe pays for the services, for one window.
func (m *Member) Subscribe() {
	if m.oracle.On {
		m.kit.Pay(ledger.Memory, m.kit.Prices.CryptPerWindow)
	}
	if m.lethe.On {
		m.kit.Pay(ledger.Lethe, m.kit.Prices.LethePerWindow)
	}
}

func (m *Member) read(b *board, place *uint64, origin grimoire.Origin) {
	size := uint64(len(b.posts))
	for i := max(*place+size, b.posted) - size; i < b.posted; i++ {
		if p := &b.posts[i%size]; p.author != m.kit.Key.Seat {
			if admitted := m.borrow(&p.rule, origin); origin == grimoire.FromOracle {
				m.kit.Tally.Rates[tally.Adoptions].Count(admitted)
			}
		}
	}
	*place = b.posted
}

// Admission takes another Golem's rule to be half backed by facts, and one from the Lethe to be half fresh.
const hearsayFactual, letheRecency = 0.5, 0.5

// borrow weighs another Golem's rule, at a discount. A rule that the Golem already holds is recognised for free.
func (m *Member) borrow(rule *grimoire.Rule, origin grimoire.Origin) (admitted bool) {
	if m.book.Find(rule.Claim) != nil {
		return false
	}
	candidate := &m.scratch.Candidate
	*candidate = grimoire.Candidate{Rule: *rule, Utility: float64(rule.Confidence), Factual: hearsayFactual, Recency: 1}
	kept, cost := m.oracle.Kept, ledger.Memory
	if origin == grimoire.FromLethe {
		kept, cost, candidate.Recency = m.lethe.Kept, ledger.Lethe, letheRecency
	}
	candidate.Origin = origin
	candidate.Confidence *= float32(kept)
	return rules.Weigh(m.kit, m.book, m.affect, candidate, cost)
}
