package sim

import (
	"math/bits"
	"math/rand/v2"

	"github.com/bardo-sim/bardo/internal/base/portable"
)

// Key names a random stream. It says who draws and what for, and nothing about
// the experiment's arm: so arms share their luck, and a mechanism that is
// switched off moves no other's draws.
type Key struct {
	Seed                                uint64
	Repetition, Clade, Seat, Generation int
	Purpose                             string
}

// Stream is a sequence of random numbers that is the same on every machine.
// A copy continues independently from the same point.
type Stream struct{ source rand.PCG }

// Stream returns the stream that the key names, at its start.
func (k Key) Stream() Stream {
	high, low := uint64(1), uint64(2)
	absorb := func(word uint64) {
		high = scramble(high ^ word)
		low = scramble(low + high)
	}
	for _, word := range [...]uint64{k.Seed, uint64(k.Repetition), uint64(k.Clade), uint64(k.Seat), uint64(k.Generation)} {
		absorb(word)
	}
	for i := range len(k.Purpose) {
		absorb(uint64(k.Purpose[i]))
	}
	var s Stream
	s.source.Seed(high, low)
	return s
}

// For returns the stream of the same drawer for the given purpose.
func (k Key) For(purpose string) Stream {
	k.Purpose = purpose
	return k.Stream()
}

// scramble is the SplitMix64 step, which sends neighbouring words far apart.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64 draws 64 random bits.
func (s *Stream) Uint64() uint64 { return s.source.Uint64() }

// Float64 draws from [0, 1).
func (s *Stream) Float64() float64 { return portable.Uniform(&s.source) }

// IntN draws from 0 to n−1, for n > 0. It takes exactly one draw, at the price
// of a bias below n/2⁶⁴.
func (s *Stream) IntN(n int) int {
	high, _ := bits.Mul64(s.source.Uint64(), uint64(n))
	return int(high)
}

// Normal draws from the normal distribution with mean 0 and the given standard deviation.
func (s *Stream) Normal(deviation float64) float64 {
	return float64(deviation * portable.Normal(&s.source))
}

// Exponential draws from the exponential distribution with the given mean.
func (s *Stream) Exponential(mean float64) float64 {
	return float64(mean * portable.Exponential(&s.source))
}
