//go:build !amd64

package grimoire

import "github.com/bardo-sim/bardo/market"

func match(x *index, reading market.Reading, among, matched *set) {
	plainMatch(x, reading, among, matched)
}

func retrieve(s *Store, reading market.Reading, bias *Bias, recalls []Recall) {
	plainRetrieve(s, reading, bias, recalls)
}

func advise(s *Store, f *Forecast, recalls []Recall, guardConfidence float64) (guards uint16) {
	return plainAdvise(s, f, recalls, guardConfidence)
}

func observe(s *Store, due *set, lesson *Lesson, earned *set) {
	plainObserve(s, due, lesson, earned)
}

func exceeding(values []int32, bar int32, found *set) {
	plainExceeding(values, bar, found)
}

func leastPositive(values []int32) int {
	return plainLeastPositive(values)
}

func sums(values *[Capacity]int32) (even, odd float32) {
	return plainSums(values)
}

func pushLevels(levels *levelWords, reading market.Reading) {
	plainPushLevels(levels, reading)
}

func bestCondition(c *search, met uint64, attended uint16) (best int, helpful uint16) {
	return plainBestCondition(c, met, attended)
}
