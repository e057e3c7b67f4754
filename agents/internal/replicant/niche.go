package replicant

import (
	"fmt"

	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/sim"
)

// Archive is MAP-Elites: the best style found so far in each of eight niches.
// New styles descend from any of them, so a search does not narrow to one.
type Archive struct {
	elites [8]elite
	// Filled has a bit for each niche with an elite.
	Filled uint8
}

type elite struct {
	style trader.Style
	// lead is how far its Sharpe ratio beat that of the parent it ran beside.
	lead float64
}

// niche sorts styles into choosy or eager, patient or brisk, and wide or narrow.
func niche(st trader.Style) (niche int) {
	for i, trait := range [...]float64{st.Hurdle, st.Patience, st.Width} {
		if trait > 1 {
			niche |= 1 << i
		}
	}
	return niche
}

// NicheName describes a style in three words.
func NicheName(st trader.Style) string {
	n := niche(st)
	return fmt.Sprintf("%s, %s, %s", [...]string{"eager", "choosy"}[n&1], [...]string{"brisk", "patient"}[n>>1&1], [...]string{"narrow", "wide"}[n>>2])
}

func (a *Archive) submit(e elite) {
	if n := niche(e.style); a.Filled>>n&1 == 0 || e.lead > a.elites[n].lead {
		a.elites[n], a.Filled = e, a.Filled|1<<n
	}
}

// furthest is how many times larger or smaller than standard a part of a style can be.
const furthest = 3.0

// vary mutates the elite of a random niche or, if that niche is empty, the present style.
func (a *Archive) vary(present trader.Style, spread float64, stream *sim.Stream) trader.Style {
	if n := stream.IntN(len(a.elites)); a.Filled>>n&1 != 0 {
		present = a.elites[n].style
	}
	nudge := func(trait float64) float64 {
		return portable.Clamp(trait*portable.Exp(stream.Normal(spread)), 1/furthest, furthest)
	}
	return trader.Style{Hurdle: nudge(present.Hurdle), Patience: nudge(present.Patience), Width: nudge(present.Width)}
}
