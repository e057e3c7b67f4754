package pulse

import "github.com/bardo-sim/bardo/internal/portable"

func (q *Quartet) beat(s *Scoring, tick uint, outcome uint32) (restless uint) {
	if portable.Vectors {
		return vectorBeat(q, s, tick, outcome)
	}
	return q.plainBeat(s, tick, outcome)
}

//go:noescape
func vectorBeat(q *Quartet, s *Scoring, tick uint, outcome uint32) (restless uint)
