package thesis

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/record"
)

// Overfitting asks whether the arm that looks best would stay so on other days.
//
// Reruns of one market are averaged, so a single history has one run's days. Of resampled markets, only the first is read.
type Overfitting struct {
	Partitions     int              `json:"partitions"`
	RankingMetric  analysis.Ranking `json:"rankingMetric"`
	Configurations []record.Arm     `json:"configurations"`
	// Days counts the rows: the days of independent markets, end to end.
	Days int      `json:"days"`
	PBO  *float64 `json:"pbo"`
	// PassesGate needs a PBO below 0.5, which pure noise has half the time.
	PassesGate *bool `json:"passesGate"`
	// LossProbability is the share of splits whose winner scores below 0 out of sample.
	LossProbability *float64 `json:"lossProbability"`
	// OOSPerformance describes each arm's out-of-sample scores, which are per day.
	OOSPerformance map[record.Arm]Spread `json:"oosPerformance"`
	// Logits counts the splits at each value of the logit, from the lowest.
	Logits []Logit `json:"logits"`
	Reason string  `json:"reason,omitempty"`
}

// Logit is one out-of-sample rank of a split's winner. At 0 or less the split is overfit.
type Logit struct {
	Logit  float64 `json:"logit"`
	Splits int     `json:"splits"`
}

// Spread describes a sample.
type Spread struct {
	Mean        float64     `json:"mean"`
	Std         float64     `json:"std"`
	Percentiles Percentiles `json:"percentiles"`
}

// Percentiles are five quantiles of a sample.
type Percentiles struct {
	P5     float64 `json:"p5"`
	P25    float64 `json:"p25"`
	Median float64 `json:"median"`
	P75    float64 `json:"p75"`
	P95    float64 `json:"p95"`
}

// DefaultPartitions gives 252 splits.
const DefaultPartitions = 10

// Rankings lists the four scores that PBO can rank by, the default first.
func Rankings() []analysis.Ranking {
	return []analysis.Ranking{analysis.BySharpe, analysis.BySortino, analysis.ByPnL, analysis.ByGTScore}
}

// Overfit estimates the probability of backtest overfitting among arms that met the same markets.
func Overfit(runs []record.Run, scope Scope, arms []record.Arm, partitions int, ranking analysis.Ranking) Overfitting {
	columns := make([][]float64, len(arms))
	for i, name := range arms {
		columns[i] = namedArm(runs, name).independentDays(scope)
	}
	return overfit(arms, columns, partitions, ranking)
}

// overfit takes each arm's independent days.
func overfit(arms []record.Arm, columns [][]float64, partitions int, ranking analysis.Ranking) Overfitting {
	o := Overfitting{
		Partitions: partitions, RankingMetric: ranking, Configurations: arms,
		OOSPerformance: map[record.Arm]Spread{}, Logits: []Logit{},
	}
	var rows [][]float64
	for i, name := range arms {
		days := columns[i]
		if i == 0 {
			rows, o.Days = make([][]float64, len(days)), len(days)
		} else if len(days) != o.Days {
			o.Reason = fmt.Sprintf("the arm %s has %d days, and the arm %s has %d", name, len(days), arms[0], o.Days)
			return o
		}
		for day, r := range days {
			rows[day] = append(rows[day], r)
		}
	}
	if !slices.ContainsFunc(columns, func(days []float64) bool { return len(days) > 0 && slices.Min(days) < slices.Max(days) }) {
		o.Reason = reasonFlatReturns
		return o
	}
	result, err := analysis.PBO(rows, partitions, ranking)
	if err != nil {
		o.Reason = err.Error()
		return o
	}
	o.PBO, o.PassesGate, o.LossProbability = &result.PBO, new(result.PBO < 0.5), &result.LossProbability
	for i, scores := range result.TestScores {
		if q, err := analysis.Quantiles(scores, []float64{0.05, 0.25, 0.5, 0.75, 0.95}); err == nil && len(scores) > 1 {
			o.OOSPerformance[arms[i]] = Spread{mean(scores), stat.StdDev(scores, nil), Percentiles{q[0], q[1], q[2], q[3], q[4]}}
		}
	}
	splits := map[float64]int{}
	for _, logit := range result.Logits {
		splits[logit]++
	}
	for _, logit := range sortedKeys(splits) {
		o.Logits = append(o.Logits, Logit{logit, splits[logit]})
	}
	return o
}

// GTScore is a variant of Sheppert's score, over an arm's first run on each independent market.
type GTScore struct {
	Arm        record.Arm    `json:"arm"`
	Score      *float64      `json:"score"`
	Components *GTComponents `json:"components"`
	Reason     string        `json:"reason,omitempty"`
}

// GTComponents are those of [analysis.GT].
type GTComponents struct {
	Performance  float64  `json:"performance"`
	Significance float64  `json:"significance"`
	Consistency  float64  `json:"consistency"`
	DownsideRisk *float64 `json:"downsideRisk"`
}

func gtScore(runs []record.Run, scope Scope, name record.Arm) GTScore {
	// Averaging reruns would smooth away the Golems' luck, and flatter the score.
	a, met := namedArm(runs, name), map[int]bool{}
	a.runs = slices.DeleteFunc(a.runs, func(run record.Run) bool {
		rerun := met[run.Unit] || scope == SingleHistory && len(met) > 0
		met[run.Unit] = true
		return rerun
	})
	gt, _ := analysis.GTScore(a.independentDays(scope))
	if gt == nil {
		return GTScore{Arm: name, Reason: reasonFlatReturns}
	}
	return GTScore{Arm: name, Score: &gt.Score, Components: &GTComponents{gt.Performance, gt.Significance, gt.Consistency, gt.DownsideRisk}}
}

// Selection is the evidence on whether choosing among arms found anything.
type Selection struct {
	// PBO ranks by one metric, and PBOByMetric by each of the four.
	PBO           Overfitting   `json:"pbo"`
	PBOByMetric   []Overfitting `json:"pboByMetric"`
	PBOPassesGate *bool         `json:"pboPassesGate"`
	// DSR and GTScores have an entry for each arm. DSRSignificant needs one arm's to be.
	DSR            []Deflation `json:"dsr"`
	DSRSignificant bool        `json:"dsrSignificant"`
	GTScores       []GTScore   `json:"gtScores"`
}

// Select examines a choice among arms. Untold counts the trials that are not among them.
func Select(runs []record.Run, scope Scope, arms []record.Arm, untold, partitions int, ranking analysis.Ranking) Selection {
	var s Selection
	s.rank(ranking, func(metric analysis.Ranking) Overfitting { return Overfit(runs, scope, arms, partitions, metric) })
	trials := make([]*float64, untold)
	for _, name := range arms {
		trials = append(trials, DailySharpe(runs, name))
	}
	for _, name := range arms {
		d := Deflate(runs, scope, name, trials)
		s.DSR, s.DSRSignificant = append(s.DSR, d), s.DSRSignificant || d.Significant
		s.GTScores = append(s.GTScores, gtScore(runs, scope, name))
	}
	return s
}

func (s *Selection) rank(chosen analysis.Ranking, by func(analysis.Ranking) Overfitting) {
	for _, metric := range Rankings() {
		o := by(metric)
		if s.PBOByMetric = append(s.PBOByMetric, o); metric == chosen {
			s.PBO, s.PBOPassesGate = o, o.PassesGate
		}
	}
}

// bestDSR is nil if no arm has one.
func (s *Selection) bestDSR() (best *float64) {
	for _, d := range s.DSR {
		best = higher(best, d.DSR)
	}
	return best
}

// highBar explains a low DSR beside a profit that would be significant alone, or is empty.
func (s *Selection) highBar() string {
	for _, d := range s.DSR {
		if d.PSR != nil && *d.PSR > 0.95 && *s.bestDSR() < 0.5 {
			return fmt.Sprintf("taken alone, arm %s makes money (PSR %.2f), but DSR takes all the spread between arms for luck", d.Arm, *d.PSR)
		}
	}
	return ""
}
