package pulse

// Lane is one seat's place in a Quartet.
type Lane struct {
	q *Quartet
	i uint
}

// Lane opens a place, whose observed fitness starts as given.
func (q *Quartet) Lane(i int, fitness float64) Lane {
	q.observed[i] = fitness
	return Lane{q, uint(i)}
}

// Start takes over a life, with its first forecast. It is restless until it is given bounds.
func (l Lane) Start(life *Life, forecast uint32) {
	q, i, h := l.q, l.i%Lanes, &life.Hazard
	q.forecast[i], q.accuracy[i], q.fitness[i] = forecast, life.Fitness, life.Fitness
	q.luck[i], q.base[i], q.fromAge[i], q.growth[i], q.frailty[i], q.ceiling[i], q.rate[i] = h.Luck, h.Base, h.FromAge, h.Growth, h.Frailty, h.Ceiling, h.Rate
	q.age[i], q.ageing[i], q.warmUpTicks[i] = int64(life.Age), -1, int64(life.WarmUpTicks)
	l.Bound(&life.Calm)
}

// Bound says within what fitness and age the lane is calm.
func (l Lane) Bound(calm *Calm) {
	q, i := l.q, l.i%Lanes
	q.leastFitness[i], q.mostFitness[i], q.until[i] = calm.LeastFitness, calm.MostFitness, int64(calm.Until)
}

// Stop leaves the lane ageless, and calm for good. Its forecast goes on being scored.
func (l Lane) Stop() { l.q.ageing[l.i%Lanes] = 0 }

// Report brings a life up to date, but for its profit.
func (l Lane) Report(life *Life) {
	q, i := l.q, l.i%Lanes
	life.Age, life.Fitness = int(q.age[i]), q.fitness[i]
	life.Hazard.Luck, life.Hazard.FromAge, life.Hazard.Rate = q.luck[i], q.fromAge[i], q.rate[i]
}

// Forecast replaces the one in force, from the tick of the latest beat.
func (l Lane) Forecast(tick uint, forecast uint32) {
	l.q.forecast[l.i%Lanes], l.q.forecasts[tick%(Lag+1)][l.i%Lanes] = forecast, forecast
}

// Accuracy is that of the latest forecast scored.
func (l Lane) Accuracy() float64 { return l.q.accuracy[l.i%Lanes] }

// Fitness is the life's own.
func (l Lane) Fitness() float64 { return l.q.fitness[l.i%Lanes] }

// Observed returns the seat's fitness and its summed accuracy, over all its lives.
func (l Lane) Observed() (fitness, accuracySum float64) {
	return l.q.observed[l.i%Lanes], l.q.accuracySum[l.i%Lanes]
}
