//go:build !amd64

package grimoire

func bestRanks(ranks *[Capacity]rank, matched *set, bias *Bias, best *[Dimensions]rank) {
	plainBestRanks(ranks, matched, bias, best)
}
