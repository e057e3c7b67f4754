package grimoire

import (
	"math/bits"

	"github.com/bardo-sim/bardo/internal/base/portable/vector"
	"github.com/bardo-sim/bardo/market"
)

// Each function here goes on to its plain twin unless this is true. To choose in the assembly saves a call.
var vectors = &vector.Enabled

// The linter cannot see what the assembly uses.
var (
	_, _, _, _, _ = plainMatch, plainRetrieve, plainAdvise, plainObserve, plainExceeding
	_, _, _, _    = plainLeastPositive, plainSums, plainPushLevels, plainBestCondition
	_, _, _, _, _ = vectors, vectorRetrieve, vectorObserve, &places, &observeRows
)

//go:noescape
func match(x *index, reading market.Reading, among, matched *set)

//go:noescape
func retrieve(s *Store, reading market.Reading, bias *Bias, recalls []Recall)

//go:noescape
func advise(s *Store, f *Forecast, recalls []Recall, guardConfidence float64) (guards uint16)

//go:noescape
func observe(s *Store, due *set, lesson *Lesson, earned *set)

//go:noescape
func exceeding(values []int32, bar int32, found *set)

//go:noescape
func leastPositive(values []int32) int

//go:noescape
func sums(values *[Capacity]int32) (even, odd float32)

//go:noescape
func pushLevels(levels *levelWords, reading market.Reading)

//go:noescape
func bestCondition(c *search, met uint64, attended uint16) (best int, helpful uint16)

// The two that have frames are reached through functions that have none.

//go:noescape
func vectorRetrieve(s *Store, reading market.Reading, bias *Bias, recalls []Recall)

//go:noescape
func vectorObserve(s *Store, due *set, lesson *Lesson, earned *set)

// places lists the bits that are set in each byte, for observe.
var places = func() (table [256][8]uint8) {
	for b := range table {
		for i, left := 0, uint8(b); left != 0; i, left = i+1, left&(left-1) {
			table[b][i] = uint8(bits.TrailingZeros8(left))
		}
	}
	return table
}()

// rows are observe's constants, each repeated in every lane.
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
