//go:build !amd64

package grimoire

import "github.com/bardo-sim/bardo/market"

func match(x *index, reading market.Reading, among, matched *set) {
	plainMatch(x, reading, among, matched)
}

func bestRanks(ranks *[Capacity]rank, matched *set, bias *Bias, best *[Dimensions]rank) {
	plainBestRanks(ranks, matched, bias, best)
}
