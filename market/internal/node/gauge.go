package node

// Gauge finds how much a node takes in one request. A limit on results binds
// only in a busy stretch, so after a run of successes it tries for more.
type Gauge struct {
	size, most uint64
	successes  int
}

// NewGauge starts at the most, and never passes it.
func NewGauge(most uint64) Gauge { return Gauge{size: most, most: most} }

// Size is how much to ask for next.
func (g *Gauge) Size() uint64 { return g.size }

// Refused notes that a request of the given size was too large.
func (g *Gauge) Refused(size uint64) { g.size, g.successes = max(size/2, 1), 0 }

// Accepted notes a success.
func (g *Gauge) Accepted() {
	const successesToGrow = 16
	if g.successes++; g.successes == successesToGrow {
		g.size, g.successes = min(g.size+g.size/2+1, g.most), 0
	}
}
