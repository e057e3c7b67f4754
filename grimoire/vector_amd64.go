package grimoire

import (
	"golang.org/x/sys/cpu"

	"github.com/bardo-sim/bardo/market"
)

// In plain Go, matching and ranking take a quarter of a simulation's time. They
// are all integers, so their AVX2 twins choose the same rules.

func match(x *index, reading market.Reading, among, matched *set) {
	if cpu.X86.HasAVX2 {
		vectorMatch(x, reading, among, matched)
	} else {
		plainMatch(x, reading, among, matched)
	}
}

func bestRanks(ranks *[Capacity]rank, matched *set, bias *Bias, best *[Dimensions]rank) {
	if cpu.X86.HasAVX2 {
		vectorBestRanks(ranks, matched, bias, best)
	} else {
		plainBestRanks(ranks, matched, bias, best)
	}
}

//go:noescape
func vectorMatch(x *index, reading market.Reading, among, matched *set)

//go:noescape
func vectorBestRanks(ranks *[Capacity]rank, matched *set, bias *Bias, best *[Dimensions]rank)
