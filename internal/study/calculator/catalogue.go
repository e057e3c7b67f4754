package calculator

import "github.com/bardo-sim/bardo/analysis"

// All lists the statistics in order of name.
func All() []Statistic {
	pairs := []string{`{"a": [1.9, 0.8, 1.1], "b": [0.7, -1.6, -0.2]}`}
	groups := []string{`{"a": [1.9, 0.8, 1.1], "b": [0.7, -1.6]}`}
	return []Statistic{{
		Name: "adf", Summary: "Augmented Dickey-Fuller test for a unit root",
		Examples: []string{`{"x": [3, 1, 4, 1, 5, 9, 2, 6], "regression": "c", "autolag": "AIC", "maxlag": null}`},
		Notes: []string{
			"regression: c for a constant, or ct for a constant and a trend",
			"autolag: AIC searches up to maxlag; null uses maxlag itself",
			"maxlag: at most 100; null sets it from the length of x, which is at most 50,000",
		},
		calculate: from(adf),
	}, {
		Name: "anova_2x2x2", Summary: "Three two-level factors, with and without blocks",
		Examples: []string{`{"a":     [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1],
 "b":     [0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1],
 "c":     [0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1],
 "block": [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2],
 "y":     [3, 5, 2, 6, 4, 7, 3, 8, 4, 7, 4, 6, 5, 9, 3, 9]}`},
		Notes:     []string{"the eight combinations of a, b and c occur equally often, and at least twice"},
		calculate: from(anova),
	}, {
		Name: "benjamini_hochberg", Summary: "P-values adjusted to hold the false discovery rate to q",
		Examples:  []string{`{"p": [0.01, 0.04, 0.3], "q": 0.05}`},
		calculate: from(benjaminiHochberg),
	}, {
		Name: "cohen_d", Summary: "Effect size of two independent groups",
		Examples: groups, calculate: from(effectBy(analysis.CohenD)),
	}, {
		Name: "cohen_dz", Summary: "Effect size of matched pairs",
		Examples: pairs, calculate: from(effectBy(analysis.CohenDz)),
	}, {
		Name: "granger", Summary: "Whether the past of one series helps to predict another",
		Examples:  []string{`{"cause": [0, 1, 0, 0, 1, 0, 1], "effect": [2, 1, 5, 2, 1, 6, 3], "lag": 1}`},
		Notes:     []string{"lag: at most 100; each series has more than 3 × lag + 1 values, and at most 50,000"},
		calculate: from(granger),
	}, {
		Name: "kaplan_meier", Summary: "Survival curve and median lifetime",
		Examples:  []string{`{"time": [6, 7, 10], "event": [true, false, true]}`},
		Notes:     []string{"event: true for a death, false for a subject last seen alive"},
		calculate: from(kaplanMeier),
	}, {
		Name: "log_rank", Summary: "Whether two groups survive alike",
		Examples: []string{`{"a": {"time": [6, 7], "event": [true, false]},
 "b": {"time": [1, 4], "event": [true, true]}}`},
		calculate: from(logRank),
	}, {
		Name: "paired_t", Summary: "t test of matched pairs",
		Examples: pairs, calculate: from(testBy(analysis.PairedT)),
	}, {
		Name: "pbo", Summary: "Probability of backtest overfitting",
		Examples: []string{`{"returns": [[0.01, 0.02], [0.03, -0.01], [-0.02, 0.01], [0.01, 0.02]],
 "partitions": 2, "metric": "sharpe"}`},
		Notes: []string{
			"returns: a row a period, a column a configuration",
			"partitions: even, and at most 20; 16 allow 1,165 columns, and 20 allow 81",
			"metric: sharpe, sortino, pnl or gt_score",
		},
		calculate: from(pbo),
	}, {
		Name: "pelt", Summary: "Points at which the mean of a series changes",
		Examples: []string{`{"x": [1, 2, 1, 8, 9, 8], "penalty": 3, "min_size": 2}`},
		Notes: []string{
			"x: at most 50,000 values; min_size: the shortest segment",
			"penalty: the cost of a change point; null estimates one from the noise, and prints it",
		},
		calculate: from(pelt),
	}, {
		Name: "power", Summary: "Chance that a two-sided t test finds an effect d",
		Examples:  []string{`{"design": "paired", "d": 0.5, "alpha": 0.05, "n": 34}`},
		Notes:     []string{"design: paired (n pairs) or two_sample (n in each group); n: at most 16,000,000"},
		calculate: from(power),
	}, {
		Name: "psr_dsr", Summary: "Probabilistic and deflated Sharpe ratios",
		Examples: []string{
			`{"returns": [0.01, -0.02, 0.03, 0.01], "trial_sharpes": [0.36, 0.1, -0.2]}`,
			`{"sharpe": 0.158114, "observations": 1250, "skew": -3, "kurtosis": 10,
 "trials": 100, "trial_variance": 0.002}`,
		},
		Notes:     []string{"either form; Sharpe ratios are per period, not annual; kurtosis is 3 for normal returns"},
		calculate: deflatedSharpe,
	}, {
		Name: "quantiles", Summary: "Quantiles of type 7, as in R and NumPy",
		Examples:  []string{`{"x": [3, 1, 4, 1, 5], "probs": [0.05, 0.5, 0.95]}`},
		calculate: from(quantiles),
	}, {
		Name: "return_metrics", Summary: "Sharpe, Sortino, maximum drawdown and total return",
		Examples:  []string{`{"returns": [0.01, -0.02, 0.03], "periods_per_year": 365}`},
		Notes:     []string{"returns: simple, as fractions: 0.01 is 1%"},
		calculate: from(returnMetrics),
	}, {
		Name: "sample_size", Summary: "Smallest n at which a t test has a target power",
		Examples:  []string{`{"design": "paired", "d": 0.5, "alpha": 0.05, "target_power": 0.8}`},
		Notes:     []string{"design: paired or two_sample"},
		calculate: from(sampleSize),
	}, {
		Name: "welch_t", Summary: "t test of two independent groups",
		Examples: groups, calculate: from(testBy(analysis.WelchT)),
	}}
}
