//go:build !amd64

package grimoire

import "github.com/bardo-sim/bardo/market"

func match(x *index, reading market.Reading, among, matched *set) {
	plainMatch(x, reading, among, matched)
}

func retrieve(s *Store, reading market.Reading, bias *Bias, recalls []Recall) {
	plainRetrieve(s, reading, bias, recalls)
}

func (s *Store) observe(due *set, lesson *Lesson, earned *set) { s.plainObserve(due, lesson, earned) }

func census(rules *[Capacity + 1]Rule, since int32) (even, odd float32, confirmed int32) {
	return plainCensus(rules, since)
}

func pushLevels(levels *levelWords, reading market.Reading) { plainPushLevels(levels, reading) }

func bestCondition(c *search, met uint64, attended uint16) (best int, helpful uint16) {
	return plainBestCondition(c, met, attended)
}
