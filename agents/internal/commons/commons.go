// Package commons is where Golems share rules. The Oracle carries them within a clade.
// The Lethe carries them between clades, stripped of their history.
package commons

import "github.com/bardo-sim/bardo/grimoire"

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

// letheLimit is the most rules that a clade sends, or receives, at a barrier.
// It keeps the cost of a barrier in proportion to the number of clades.
const letheLimit = 16

// Commons is one clade's.
type Commons struct {
	oracle, lethe board
	outbox        [letheLimit]grimoire.Rule
	waiting       int
}

// Exchange gives each clade the Lethe's rules from the clades that follow it, in a ring.
func Exchange(clades []*Commons) {
	for i, reader := range clades {
		room := letheLimit
		for ahead := 1; ahead < min(len(clades), letheLimit+1) && room > 0; ahead++ {
			writer := clades[(i+ahead)%len(clades)]
			for j := range min(writer.waiting, room) {
				reader.lethe.post(&writer.outbox[j], anonymous)
				room--
			}
		}
	}
	for _, c := range clades {
		c.waiting = 0
	}
}
