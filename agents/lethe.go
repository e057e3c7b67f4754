package agents

import "github.com/bardo-sim/bardo/grimoire"

// letheReadLimit is the most rules that a clade sends, or receives, at a barrier.
// It keeps the cost of a barrier in proportion to the number of clades.
const letheReadLimit = 16

// postToLethe sends a newly promoted rule to other clades, stripped of its history.
func (s *seat) postToLethe(rule *grimoire.Rule) {
	if s.on.Lethe && rule.Origin != grimoire.FromLethe && len(s.letheOutbox) < letheReadLimit {
		s.letheOutbox = append(s.letheOutbox, grimoire.Rule{
			Claim: rule.Claim, Estimate: rule.Estimate, Confidence: rule.Confidence, Kind: grimoire.Fragment,
		})
		s.tally.shared++
	}
}

func (s *seat) readLethe() { s.read(&s.lethe, &s.letheRead, grimoire.FromLethe) }

// exchangeLethe gives each clade the rules of the clades that follow it, in a ring.
func exchangeLethe(clades []replay) {
	for i, reader := range clades {
		room := letheReadLimit
		for ahead := 1; ahead < min(len(clades), letheReadLimit+1) && room > 0; ahead++ {
			outbox := clades[(i+ahead)%len(clades)].clade.letheOutbox
			for j := range min(len(outbox), room) {
				reader.clade.lethe.post(&outbox[j], anonymous)
				room--
			}
		}
	}
	for _, r := range clades {
		r.clade.letheOutbox = r.clade.letheOutbox[:0]
	}
}
