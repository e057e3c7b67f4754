package agents

import (
	"cmp"
	"slices"

	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// population is a run: its clades, and what is gathered from them at barriers.
type population struct {
	market     *market.Market
	out        Output
	clades     []replay
	seats      int
	budget     market.Micros
	net, gross returns
	lastGross  market.Micros
	// diversity is the spread of behaviour at the end of each of the last seven days.
	diversity observer.Trend
	trace     []record.Event
	syllabus  *syllabus
	strata    strata
	shifts    shiftCounter
	// fitness is the observers' total at the end of the last day.
	fitness                      observer.Mean
	dailyFitness, dailyDiversity []*float64
	// twins are the mortals that throttle this population, if any.
	twins *population
}

func newPopulation(m *market.Market, setup Setup, out Output) (*population, error) {
	if err := setup.validate(m, out); err != nil {
		return nil, err
	}
	w, err := newWorld(m, &setup, out)
	if err != nil {
		return nil, err
	}
	days := int(m.Ticks()/market.TicksPerDay) + 1
	p := &population{
		market: m, out: out, seats: setup.Clades * setup.GolemsPerClade, budget: setup.Budget,
		net: newReturns(setup.Budget, days), gross: newReturns(setup.Budget, days), diversity: observer.NewTrend(7),
		syllabus: newSyllabus(m, w, m.At(0)), strata: strata{last: hour{equity: setup.Budget}},
	}
	budgets := slices.Repeat([]market.Micros{setup.Budget / market.Micros(p.seats)}, p.seats)
	for i := range setup.Budget % market.Micros(p.seats) {
		budgets[i]++
	}
	for seats := range slices.Chunk(budgets, setup.GolemsPerClade) {
		key := sim.Key{Seed: setup.Seed, Repetition: setup.Repetition, Clade: len(p.clades)}
		p.clades = append(p.clades, replay{m, newClade(w, key, seats, m.At(0)), p.syllabus})
	}
	p.syllabus.prepare(0)
	return p, nil
}

// barrier runs between windows, while no clade does.
func (p *population) barrier(now sim.Tick) {
	if p.twins != nil {
		p.twins.barrier(now)
	}
	exchangeLethe(p.clades)
	p.stratify(now)
	dayOver := now%market.TicksPerDay == 0 || now == p.market.Ticks()
	for i, m := range p.clades[0].clade.measurements {
		// A snapshot at the very end of a day includes that day's return.
		if m.tick == now && dayOver {
			p.endDay()
			dayOver = false
		}
		for _, other := range p.clades[1:] {
			m.add(&other.clade.measurements[i])
		}
		p.out.Snapshot(p.snapshot(&m))
	}
	if dayOver {
		p.endDay()
	}
	p.drain()
	p.syllabus.prepare(now)
	if p.out.Progress != nil {
		p.out.Progress(now)
	}
}

func (p *population) endDay() {
	var equity, gross market.Micros
	var ways behaviour
	var fitness, diversity observer.Mean
	for _, r := range p.clades {
		diversity.Merge(r.clade.diversity)
		// A run that ends within a day has no survey for it.
		r.clade.diversity = observer.Mean{}
		for _, s := range r.clade.seats {
			fitness.Merge(s.observer.Findings().Fitness)
			s.account.Audit()
			books := s.account.Statement()
			equity, gross = equity+books.Equity, gross+books.Gross()
			if s.alive {
				ways.add(s)
			}
		}
	}
	if spread := ways.spread(); spread != nil {
		p.diversity.Add(*spread)
	}
	p.net.add(equity-p.net.last, equity)
	p.gross.add(gross-p.lastGross, equity)
	p.dailyFitness = append(p.dailyFitness, observer.Mean{Sum: fitness.Sum - p.fitness.Sum, N: fitness.N - p.fitness.N}.Value())
	p.dailyDiversity = append(p.dailyDiversity, diversity.Value())
	p.lastGross, p.fitness = gross, fitness
}

// drain passes on the lives and the trace that the clades have gathered.
func (p *population) drain() {
	p.trace = p.trace[:0]
	for _, r := range p.clades {
		c := r.clade
		for i := 0; i < len(c.ended) && p.out.Generation != nil; i++ {
			p.out.Generation(c.ended[i].record())
		}
		p.trace = append(p.trace, c.trace...)
		c.measurements, c.ended, c.trace = c.measurements[:0], c.ended[:0], c.trace[:0]
	}
	slices.SortStableFunc(p.trace, func(a, b record.Event) int { return cmp.Compare(a.Tick, b.Tick) })
	for _, e := range p.trace {
		p.out.Trace(e)
	}
}

func (p *population) finish() record.Outcome {
	var total measurement
	for _, r := range p.clades {
		for _, s := range r.clade.seats {
			if s.tracing && s.alive {
				s.notePlaybook()
			}
			s.endLife()
		}
		m := r.clade.measure()
		total.add(&m)
	}
	p.drain()
	return p.outcome(&total)
}
