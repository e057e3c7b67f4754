package agents

import (
	"cmp"
	"slices"

	"github.com/bardo-sim/bardo/agents/internal/clearing"
	"github.com/bardo-sim/bardo/agents/internal/commons"
	"github.com/bardo-sim/bardo/agents/internal/observer"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
	"github.com/bardo-sim/bardo/sim"
)

// population is a run: its clades, and what is gathered from them at barriers.
type population struct {
	market     *market.Market
	world      *world
	out        Output
	clades     []replay
	commons    []*commons.Commons
	seats      int
	budget     market.Micros
	net, gross returns
	lastGross  market.Micros
	// diversity is the spread of behaviour at the end of each of the last seven days.
	diversity observer.Trend
	trace     []record.Event
	lessons   *lessonCache
	strata    strata
	shifts    shiftCounter
	// fitness is the observers' total at the end of the last day.
	fitness                      tally.Mean
	dailyFitness, dailyDiversity []*float64
	// pacers are the mortals that throttle this population, if any.
	pacers *population
	// pool is nil unless it is shared.
	pool *clearing.Pool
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
		world: w, lessons: newLessonCache(m, w, m.At(0)), strata: strata{last: hour{equity: setup.Budget}},
	}
	budgets := slices.Repeat([]market.Micros{setup.Budget / market.Micros(p.seats)}, p.seats)
	for i := range setup.Budget % market.Micros(p.seats) {
		budgets[i]++
	}
	for seats := range slices.Chunk(budgets, setup.GolemsPerClade) {
		key := sim.Key{Seed: setup.Seed, Repetition: setup.Repetition, Clade: len(p.clades)}
		c := newClade(w, key, seats, m.At(0))
		p.clades, p.commons = append(p.clades, replay{m, c, p.lessons}), append(p.commons, &c.commons)
	}
	if setup.SharedPool {
		p.sharePool()
	}
	p.lessons.prepare(0)
	return p, nil
}

// barrier runs between windows, while no clade does.
func (p *population) barrier(now sim.Tick) {
	if p.pacers != nil {
		p.pacers.barrier(now)
	}
	commons.Exchange(p.commons)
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
	p.lessons.prepare(now)
	if p.out.Progress != nil {
		p.out.Progress(now)
	}
}

func (p *population) endDay() {
	var equity, gross market.Micros
	var ways behaviour
	var fitness, diversity tally.Mean
	for _, r := range p.clades {
		diversity.Merge(r.clade.diversity)
		// A run that ends within a day has no survey for it.
		r.clade.diversity = tally.Mean{}
		for _, s := range r.clade.seats {
			fitness.Merge(s.observer.Findings().Fitness)
			s.catchUp(r.clade.Now)
			s.desk.Audit()
			books := s.desk.Statement()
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
	p.dailyFitness = append(p.dailyFitness, fitness.Since(p.fitness).Value())
	p.dailyDiversity = append(p.dailyDiversity, diversity.Value())
	p.lastGross, p.fitness = gross, fitness
}

// drain passes on the lives and the trace that the clades have gathered.
func (p *population) drain() {
	for _, r := range p.clades {
		c := r.clade
		for i := 0; i < len(c.ended) && p.out.Generation != nil; i++ {
			p.out.Generation(c.ended[i].Record())
		}
		p.trace = append(p.trace, c.Trace...)
		c.measurements, c.ended, c.Trace = c.measurements[:0], c.ended[:0], c.Trace[:0]
	}
	slices.SortStableFunc(p.trace, func(a, b record.Event) int { return cmp.Compare(a.Tick, b.Tick) })
	for _, e := range p.trace {
		p.out.Trace(e)
	}
	p.trace = p.trace[:0]
}

func (p *population) finish() record.Outcome {
	var total measurement
	outline := []record.Event{}
	for _, r := range p.clades {
		outline = append(outline, r.clade.Outline...)
		for _, s := range r.clade.seats {
			if s.kit.Tracing && s.alive {
				s.life.NotePlaybook()
			}
			s.endLife()
		}
		m := r.clade.measure()
		total.add(&m)
	}
	if p.drain(); p.world.outlining && p.out.Outline != nil {
		p.out.Outline(outline)
	}
	return p.outcome(&total)
}
