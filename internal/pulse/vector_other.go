//go:build !amd64

package pulse

func (q *Quartet) beat(s *Scoring, tick uint, outcome uint32) (restless uint) {
	return q.plainBeat(s, tick, outcome)
}
