package thesis

import (
	"iter"

	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

// Series is two columns of one run's snapshots, less the rows that have no fitness.
type Series struct {
	RunID                 string
	Fitness, RegimeShifts []float64
}

// FitnessCourse is how an arm's forecasting changed over its runs.
type FitnessCourse struct {
	ConfigIndex int `json:"configIndex"`
	// Daily is the mean over units.
	Daily []*float64 `json:"daily"`
	// Slope is each run's own, a day. Declines needs its interval to lie below 0.
	Slope    Estimate `json:"slope"`
	Declines *bool    `json:"declines"`
	// ADF and ADFWithTrend test each run's daily fitness for a unit root.
	ADF          Rejections `json:"adf"`
	ADFWithTrend Rejections `json:"adfWithTrend"`
	// Granger tests whether regime shifts help to predict changes in each run's fitness,
	// at a lag of two snapshots. It needs the series.
	Granger Rejections `json:"granger"`
	// PELT divides Daily. It describes, and does not test.
	PELT Segments `json:"pelt"`
}

// Rejections sum up one test, made in each run, at Alpha.
type Rejections struct {
	Runs     int      `json:"runs"`
	Rejected *float64 `json:"rejected"`
	MedianP  *float64 `json:"medianP"`
	Reason   string   `json:"reason,omitempty"`
}

// Segments are stretches of days with one mean.
type Segments struct {
	Segments []Segment `json:"segments"`
	Reason   string    `json:"reason,omitempty"`
}

// Segment runs from its first day to its last, counted from 1.
type Segment struct {
	FirstDay int     `json:"firstDay"`
	LastDay  int     `json:"lastDay"`
	Mean     float64 `json:"mean"`
}

const (
	// grangerLag is in snapshots. By default two span 200 ticks, in which fitness forgets nearly all.
	grangerLag      = 2
	shortestSegment = 5
)

func dailyFitness(r *record.Run) []*float64 { return r.DailyFitness }

func (e *experiment) fitness(series iter.Seq[Series], alpha float64) []FitnessCourse {
	granger, noGranger := map[string]*float64{}, "the results have no series"
	if series != nil {
		noGranger = "no run has enough snapshots in which both fitness and the regime change"
		for s := range series {
			granger[s.RunID] = s.granger()
		}
	}
	var byArm []FitnessCourse
	for _, a := range e {
		adf := func(trend bool) Rejections {
			return a.rejections(alpha, "no run has enough days of changing fitness", func(r *record.Run) *float64 {
				test, _ := analysis.ADF(known(r.DailyFitness), analysis.ADFOptions{Trend: trend})
				return test.P
			})
		}
		c := FitnessCourse{
			ConfigIndex: a.index, Daily: a.meanByDay(dailyFitness), Slope: a.slopeByDay(dailyFitness), ADF: adf(false), ADFWithTrend: adf(true),
			Granger: a.rejections(alpha, noGranger, func(r *record.Run) *float64 { return granger[r.RunID] }),
		}
		if c.PELT = segment(c.Daily); c.Slope.CI95 != nil {
			c.Declines = new(c.Slope.CI95[1] < 0)
		}
		byArm = append(byArm, c)
	}
	return byArm
}

// granger differences fitness, which wanders, and sets it against whether the regime shifted.
func (s Series) granger() *float64 {
	var shifted, change []float64
	for i := 1; i < len(s.Fitness); i++ {
		shifted, change = append(shifted, min(s.RegimeShifts[i]-s.RegimeShifts[i-1], 1)), append(change, s.Fitness[i]-s.Fitness[i-1])
	}
	test, _ := analysis.Granger(shifted, change, grangerLag)
	return test.P
}

func (a arm) rejections(alpha float64, whyNone string, test figure) Rejections {
	var p []float64
	rejected := 0.0
	for i := range a.runs {
		if value := test(&a.runs[i]); defined(value) {
			if p = append(p, *value); *value <= alpha {
				rejected++
			}
		}
	}
	median, err := analysis.Quantiles(p, []float64{0.5})
	if err != nil {
		return Rejections{Reason: whyNone}
	}
	return Rejections{Runs: len(p), Rejected: new(rejected / float64(len(p))), MedianP: &median[0]}
}

// segment stops at the first day without a value, after which every seat is closed.
func segment(daily []*float64) Segments {
	var x []float64
	for len(x) < len(daily) && daily[len(x)] != nil {
		x = append(x, *daily[len(x)])
	}
	s := Segments{Segments: []Segment{}}
	penalty, _ := analysis.PELTPenalty(x)
	if penalty == nil || len(x) < shortestSegment {
		s.Reason = "there are fewer than five days, or fitness seldom changes"
		return s
	}
	found, _ := analysis.PELT(x, *penalty, shortestSegment)
	first := 0
	for _, end := range append(found.ChangePoints, len(x)) {
		s.Segments, first = append(s.Segments, Segment{first + 1, end, mean(x[first:end])}), end
	}
	return s
}

// meanByDay averages a daily figure over units.
func (a arm) meanByDay(read func(*record.Run) []*float64) []*float64 {
	days := 0
	for i := range a.runs {
		days = max(days, len(read(&a.runs[i])))
	}
	means := make([]*float64, days)
	for day := range means {
		means[day] = a.observe(func(r *record.Run) *float64 {
			if values := read(r); day < len(values) {
				return values[day]
			}
			return nil
		}).mean()
	}
	return means
}

// slopeByDay fits a line to each run, since days within one are not independent.
func (a arm) slopeByDay(read func(*record.Run) []*float64) Estimate {
	return a.observe(func(r *record.Run) *float64 { return slope(read(r)) }).estimate()
}

// slope is that of the known values on their places. It needs two.
func slope(values []*float64) *float64 {
	var x, y []float64
	for i, value := range values {
		if defined(value) {
			x, y = append(x, float64(i)), append(y, *value)
		}
	}
	if len(x) < 2 {
		return nil
	}
	_, beta := stat.LinearRegression(x, y, nil, false)
	return &beta
}
