package daimon

import (
	. "math"
	random "math/rand/v2"

	"example.com/bad/grimoire"
	_ "example.com/bad/internal/store/results" // breaks: imports
	_ "example.com/bad/market/ingest"          // breaks: imports
)

var squash = Tanh // breaks: calls

func Mood(source *random.PCG, r *random.Rand) []float64 {
	grimoire.Calls = 0 // breaks: globals
	return []float64{
		Sqrt(Pi),
		float64(source.Uint64()),
		Exp(squash(1)),   // breaks: calls
		random.Float64(), // breaks: calls
		r.NormFloat64(),  // breaks: calls
	}
}
