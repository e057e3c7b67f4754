package grimoire

import (
	"math/bits"

	"github.com/bardo-sim/bardo/internal/portable"
	"github.com/bardo-sim/bardo/market"
)

func match(x *index, reading market.Reading, among, matched *set) {
	if portable.Vectors {
		vectorMatch(x, reading, among, matched)
	} else {
		plainMatch(x, reading, among, matched)
	}
}

func retrieve(s *Store, reading market.Reading, bias *Bias, recalls []Recall) {
	if portable.Vectors {
		vectorRetrieve(s, reading, bias, recalls)
	} else {
		plainRetrieve(s, reading, bias, recalls)
	}
}

func advise(s *Store, f *Forecast, recalls []Recall, guardConfidence float64) (guards uint16) {
	if portable.Vectors {
		return vectorAdvise(s, f, &recalls[0], len(recalls), guardConfidence)
	}
	return plainAdvise(s, f, recalls, guardConfidence)
}

func observe(s *Store, due *set, lesson *Lesson, earned *set) {
	if portable.Vectors {
		vectorObserve(s, due, lesson, earned)
	} else {
		plainObserve(s, due, lesson, earned)
	}
}

func exceeding(values []int32, bar int32, found *set) {
	if portable.Vectors {
		vectorExceeding(values, bar, found)
	} else {
		plainExceeding(values, bar, found)
	}
}

func leastPositive(values []int32) int {
	if portable.Vectors {
		return vectorLeastPositive(values)
	}
	return plainLeastPositive(values)
}

func sums(values *[Capacity]int32) (even, odd float32) {
	if portable.Vectors {
		return vectorSums(values)
	}
	return plainSums(values)
}

func pushLevels(levels *levelWords, reading market.Reading) {
	if portable.Vectors {
		vectorPushLevels(levels, reading)
	} else {
		plainPushLevels(levels, reading)
	}
}

func bestCondition(c *search, met uint64, attended uint16) (best int, helpful uint16) {
	if portable.Vectors {
		return vectorBestCondition(c, met, attended)
	}
	return plainBestCondition(c, met, attended)
}

//go:noescape
func vectorMatch(x *index, reading market.Reading, among, matched *set)

//go:noescape
func vectorRetrieve(s *Store, reading market.Reading, bias *Bias, recalls []Recall)

//go:noescape
func vectorAdvise(s *Store, f *Forecast, recalls *Recall, n int, guardConfidence float64) (guards uint16)

//go:noescape
func vectorObserve(s *Store, due *set, lesson *Lesson, earned *set)

//go:noescape
func vectorExceeding(values []int32, bar int32, found *set)

//go:noescape
func vectorLeastPositive(values []int32) int

//go:noescape
func vectorSums(values *[Capacity]int32) (even, odd float32)

//go:noescape
func vectorPushLevels(levels *levelWords, reading market.Reading)

//go:noescape
func vectorBestCondition(c *search, met uint64, attended uint16) (best int, helpful uint16)

// places lists the bits that are set in each byte, for vectorObserve.
var places = func() (table [256][8]uint8) {
	for b := range table {
		for i, left := 0, uint8(b); left != 0; i, left = i+1, left&(left-1) {
			table[b][i] = uint8(bits.TrailingZeros8(left))
		}
	}
	return table
}()

// rows are vectorObserve's constants, each repeated in every lane.
type rows struct {
	one, mostEvidence, playbook, unprovenCeiling, returnsSlope, returnsOffset [8]float32
	recencyUnit, unproven                                                     [8]uint32
}

var observeRows = rows{
	eight[float32](1), eight[float32](mostEvidence), eight[float32](PlaybookConfidence), eight[float32](unprovenConfidence),
	eight(ofReturns.slope), eight(ofReturns.offset),
	eight[uint32](recencyUnit), eight[uint32](0xffffff),
}

func eight[T float32 | uint32](x T) [8]T { return [...]T{x, x, x, x, x, x, x, x} }
