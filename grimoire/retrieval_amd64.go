package grimoire

import "golang.org/x/sys/cpu"

// bestRanks is a fifth of a simulation's time in plain Go, mostly in mispredicted
// loop exits. It is all integers, so the vector version gives the same bits.
func bestRanks(ranks *[Capacity]rank, matched *set, bias *Bias, best *[Dimensions]rank) {
	if cpu.X86.HasAVX2 {
		vectorBestRanks(ranks, matched, bias, best)
	} else {
		plainBestRanks(ranks, matched, bias, best)
	}
}

//go:noescape
func vectorBestRanks(ranks *[Capacity]rank, matched *set, bias *Bias, best *[Dimensions]rank)
