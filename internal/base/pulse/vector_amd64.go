package pulse

import "github.com/bardo-sim/bardo/internal/base/portable/vector"

var vectors = &vector.Enabled //nolint:unused // The assembly reads it, and goes on to plainBeat if it is false.

//go:noescape
func beat(q *Quartet, s *Scoring, tick uint, outcome uint32) (restless uint)
