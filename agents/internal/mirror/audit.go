package mirror

import "github.com/bardo-sim/bardo/grimoire"

// citation sums up the trades made on one rule.
type citation struct {
	claim  grimoire.Claim
	trades int64
	net    float64
}

// Cite credits a trade to its rule, in place of the least cited one if the table is full.
func (m *Mirror) Cite(claim grimoire.Claim, net float64) {
	if claim.When == 0 {
		return
	}
	place := &m.citations[0]
	for i := range m.citations {
		if c := &m.citations[i]; c.claim == claim {
			place = c
			break
		} else if c.trades < place.trades {
			place = c
		}
	}
	if place.claim != claim {
		*place = citation{claim: claim}
	}
	place.trades, place.net = place.trades+1, place.net+net
}

// finding is the audit's verdict on a rule.
type finding string

const (
	tooFew      finding = "too few"
	keep        finding = "keep"
	investigate finding = "investigate"
	demote      finding = "demote"
)

func (c *citation) finding(p *Params) finding {
	switch mean := c.net / float64(c.trades); {
	case c.trades < int64(p.MinCitations):
		return tooFew
	case mean < p.DemoteBelowUsdc:
		return demote
	case mean < p.InvestigateBelowUsdc:
		return investigate
	}
	return keep
}

// demotedConfidence is out of the playbook, but within reach of it.
const demotedConfidence = 0.4

// audit demotes the rules that lose money, and sets a phage on one that makes too little.
func (m *Mirror) audit() {
	for i := range m.citations {
		switch c := &m.citations[i]; c.finding(m.Params) {
		case investigate:
			*m.Suspect = c.claim
		case demote:
			confidence := demotedConfidence
			// A rule that is trusted by decree would go on trading at any confidence.
			if rule := m.Book.Find(c.claim); rule != nil && rule.Origin == grimoire.FromTemplate {
				confidence = 0
			}
			m.Book.Doubt(c.claim, confidence, m.Kit.Now)
			*c = citation{}
		}
	}
}
