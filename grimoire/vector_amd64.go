package grimoire

import (
	"golang.org/x/sys/cpu"

	"github.com/bardo-sim/bardo/market"
)

// In plain Go, the functions here take two fifths of a simulation's time. Their
// twins use integers, and float operations that IEEE 754 defines exactly in the
// same order, so they give the same bits.
var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

func match(x *index, reading market.Reading, among, matched *set) {
	if vectors {
		vectorMatch(x, reading, among, matched)
	} else {
		plainMatch(x, reading, among, matched)
	}
}

func retrieve(s *Store, reading market.Reading, bias *Bias, recalls []Recall) {
	if vectors {
		vectorRetrieve(s, reading, bias, recalls)
	} else {
		plainRetrieve(s, reading, bias, recalls)
	}
}

// terms are the constants of plainObserve, where vector code can read them.
type terms struct {
	prior, memory                            uint32
	spanLessNow, recencyUnit                 int32
	one, mostEvidence, playbook, retireBelow float32
	ofReturns                                qualityScale
}

func (s *Store) observe(due *set, lesson *Lesson, earned *set) {
	if !vectors {
		s.plainObserve(due, lesson, earned)
		return
	}
	vectorObserve(s, due, lesson, &terms{
		uint32(s.params.PriorObservations), s.memory, recencySpan - int32(lesson.tick), recencyUnit,
		1, mostEvidence, PlaybookConfidence, float32(s.params.RetireBelow), Direction.qualityScale(),
	}, earned)
}

func census(rules *[Capacity + 1]Rule, since int32) (even, odd float32, confirmed int32) {
	if vectors {
		return vectorCensus(rules, since)
	}
	return plainCensus(rules, since)
}

func pushLevels(levels *levelWords, reading market.Reading) {
	if vectors {
		vectorPushLevels(levels, reading)
	} else {
		plainPushLevels(levels, reading)
	}
}

func bestCondition(c *search, met uint64, attended uint16) (best int, helpful uint16) {
	if vectors {
		return vectorBestCondition(c, met, attended)
	}
	return plainBestCondition(c, met, attended)
}

//go:noescape
func vectorMatch(x *index, reading market.Reading, among, matched *set)

//go:noescape
func vectorRetrieve(s *Store, reading market.Reading, bias *Bias, recalls []Recall)

//go:noescape
func vectorObserve(s *Store, due *set, lesson *Lesson, t *terms, earned *set)

//go:noescape
func vectorCensus(rules *[Capacity + 1]Rule, since int32) (even, odd float32, confirmed int32)

//go:noescape
func vectorPushLevels(levels *levelWords, reading market.Reading)

//go:noescape
func vectorBestCondition(c *search, met uint64, attended uint16) (best int, helpful uint16)
