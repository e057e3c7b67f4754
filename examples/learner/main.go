// Learner is the whole bardo command line, with the reference learner as a mind:
//
//	go run ./examples/learner thesis --tape synthetic:shifting --set mind.name=learner
package main

import (
	"math"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/cli"
	"github.com/bardo-sim/bardo/market"
)

func main() { cli.Main(cli.WithMind("learner", species)) }

// A half-life of 0 never forgets, and a life of 0 never resigns. An heir starts with the given share of its parent's evidence.
var species = agents.Species{New: newLearner, Params: map[string]float64{"halfLifeDays": 5, "lifeDays": 0, "inheritance": 0}}

const (
	// A return is clipped at mostMove standard deviations.
	mostMove = 4
	// A probe has priorOdds of mattering, and if it does its effect has a standard deviation of effectSpread.
	priorOdds, effectSpread = 0.1, 0.15
	// It prices a trade over heldLessons, and sells when they would lose leastLoss.
	heldLessons, leastLoss = 12, 0.0002
	// mostExponent keeps the odds finite.
	mostExponent = 50
)

// evidence regresses the next lesson's return on one probe, which reads −1, 0 or 1.
type evidence struct{ products, squares float64 }

// effect is the slope, shrunk by the chance that it is real.
func (e evidence) effect() float64 {
	precision := e.squares + 1/(effectSpread*effectSpread)
	slope := e.products / precision
	odds := priorOdds * math.Exp(min(slope*slope*precision/2, mostExponent)) / (effectSpread * math.Sqrt(precision))
	return slope * odds / (1 + odds)
}

type learner struct {
	probes         [market.MarketProbes]evidence
	kept, lifeDays float64
}

func newLearner(b agents.Birth) agents.Mind {
	l := &learner{kept: 1, lifeDays: b.Params["lifeDays"]}
	if days := b.Params["halfLifeDays"]; days > 0 {
		l.kept = math.Exp2(-market.ForecastTicks / (days * market.TicksPerDay))
	}
	parent, _ := b.Testament.([market.MarketProbes]evidence)
	for p, e := range parent {
		l.probes[p] = evidence{b.Params["inheritance"] * e.products, b.Params["inheritance"] * e.squares}
	}
	return l
}

func feature(f *market.Frame, probe int) float64 {
	return float64(f.Reading.Level(market.Probe(probe))) - float64(market.Middle)
}

func (l *learner) Decide(v *agents.View) agents.Choice {
	now, before, rootLesson := v.Past.Ago(0), v.Past.Ago(market.ForecastTicks), math.Sqrt(market.ForecastTicks)
	move := max(-mostMove, min((now.Price/before.Price-1)/(float64(before.Sigma)*rootLesson), mostMove))
	expected := 0.0
	for p := range l.probes {
		e, x := &l.probes[p], feature(before, p)
		e.products, e.squares = l.kept*e.products+x*move, l.kept*e.squares+x*x
		expected += feature(now, p) * e.effect()
	}
	choice := agents.Choice{Size: v.Size, Resign: l.lifeDays > 0 && v.Age >= market.Days(l.lifeDays)}
	if gain := heldLessons * expected * float64(now.Sigma) * rootLesson; gain > v.RoundTripCost {
		choice.Size = 1
	} else if gain < -leastLoss {
		choice.Size = 0
	}
	return choice
}

func (l *learner) Testament() any { return l.probes }

func (l *learner) Measures(report func(string, float64)) {
	strongest := 0.0
	for _, e := range l.probes {
		strongest = max(strongest, math.Abs(e.effect()))
	}
	report("strongestEffect", strongest)
}
