package bench

import "github.com/bardo-sim/bardo/bench/internal/median"

// Ratio compares two workloads, each by the median of its measurements.
type Ratio struct {
	Name string `json:"name"`
	// Of is the workload whose figure is divided by that of Over.
	Of    string  `json:"of"`
	Over  string  `json:"over"`
	Value float64 `json:"value"`
}

// Ratios returns those for which both workloads are among the results.
func Ratios(results []Result) []Ratio {
	seconds := func(r Result) float64 { return r.Seconds }
	cost := func(r Result) float64 { return r.NsPerUnit }
	ratios := []Ratio{}
	for _, pair := range []struct {
		name, of, over string
		figure         func(Result) float64
	}{
		{"Speed-up over one worker, for one large run", "golems-serial", "golems", seconds},
		{"Speed-up over one worker, for a batch", "batch-serial", "batch", seconds},
		{"Cost of a Golem-tick, with ten times the Golems", "crowd", "golems", cost},
		{"Cost of a Golem-tick, with ten times the days", "long", "short", cost},
	} {
		figures := map[string][]float64{}
		for _, r := range results {
			figures[r.Workload] = append(figures[r.Workload], pair.figure(r))
		}
		if of, over := figures[pair.of], figures[pair.over]; of != nil && over != nil {
			ratios = append(ratios, Ratio{pair.name, pair.of, pair.over, median.Of(of) / median.Of(over)})
		}
	}
	return ratios
}
