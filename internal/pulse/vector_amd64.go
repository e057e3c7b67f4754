package pulse

import "github.com/bardo-sim/bardo/internal/portable"

var vectors = &portable.Vectors

//go:noescape
func beat(q *Quartet, s *Scoring, tick uint, outcome uint32) (restless uint)
