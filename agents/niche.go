package agents

import (
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/sim"
)

// archive is MAP-Elites: the best style found so far in each of eight niches.
// New styles descend from any of them, so a search does not narrow to one.
type archive struct {
	elites [8]elite
	// filled has a bit for each niche with an elite.
	filled uint8
}

type elite struct {
	style style
	// lead is how far its Sharpe ratio beat that of the parent it ran beside.
	lead float64
}

// niche sorts styles into choosy or eager, patient or brisk, and wide or narrow.
func (st *style) niche() (niche int) {
	for i, trait := range [...]float64{st.hurdle, st.patience, st.width} {
		if trait > 1 {
			niche |= 1 << i
		}
	}
	return niche
}

func (a *archive) submit(e elite) {
	if n := e.style.niche(); a.filled>>n&1 == 0 || e.lead > a.elites[n].lead {
		a.elites[n], a.filled = e, a.filled|1<<n
	}
}

// vary mutates the elite of a random niche or, if that niche is empty, the present style.
func (a *archive) vary(present style, spread float64, stream *sim.Stream) style {
	if n := stream.IntN(len(a.elites)); a.filled>>n&1 != 0 {
		present = a.elites[n].style
	}
	nudge := func(trait float64) float64 {
		return portable.Clamp(trait*portable.Exp(stream.Normal(spread)), 1.0/3, 3)
	}
	return style{nudge(present.hurdle), nudge(present.patience), nudge(present.width)}
}
