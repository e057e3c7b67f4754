//go:build integration

package results_test

import (
	"math/rand/v2"
	"testing"
)

func TestNoDamageToAFinalFileOutlivesTheNextCommand(t *testing.T) {
	whole, random := assemble(t, 3, 40, 5), rand.New(rand.NewPCG(6, 1))
	for trial := range 24 {
		damaged := whole.spoiled(t, finalFiles[trial%len(finalFiles)], func(data []byte) []byte {
			data[random.IntN(len(data))] ^= byte(1 + random.IntN(255))
			return data
		})
		damaged.goOn(t)
		whole.requireSame(t, damaged)
	}
}
