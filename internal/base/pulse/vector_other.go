//go:build !amd64

package pulse

func beat(q *Quartet, s *Scoring, tick uint, outcome uint32) (restless uint) {
	return plainBeat(q, s, tick, outcome)
}
