package thesis

import (
	"cmp"
	"slices"
)

// Ordering sets the order of arms that Bardo's designers predicted against the one observed.
type Ordering struct {
	// Predicted lists ranks, the best first. It leaves out arm 6.
	Predicted [][]int         `json:"predicted"`
	ByMetric  []ObservedOrder `json:"byMetric"`
}

// ObservedOrder is the order on one dimension.
type ObservedOrder struct {
	Metric Dimension `json:"metric"`
	// Observed lists the arms that have the metric, the best first.
	Observed []int `json:"observed"`
	// Of the Pairs that the prediction orders, Confirmed and Contradicted differ significantly.
	Pairs        int `json:"pairs"`
	Confirmed    int `json:"confirmed"`
	Contradicted int `json:"contradicted"`
	// Agreement is Kendall's, over those pairs: 1 if every difference has the predicted sign, and −1 if none has.
	Agreement *float64 `json:"agreement"`
	Reason    string   `json:"reason,omitempty"`
}

func (f *Factorial) ordering() Ordering {
	o := Ordering{Predicted: [][]int{{7}, {5}, {4}, {1}, {3, 2}, {0}}}
	for d, dimension := range dimensions {
		better := 1.0
		if dimension.lowerIsBetter {
			better = -1
		}
		order := ObservedOrder{Metric: dimension.name, Observed: []int{}}
		meanOf := func(index int) *float64 { return f.Configurations[index].Metrics[dimension.name].Mean }
		for index := range treatments {
			if meanOf(index) != nil {
				order.Observed = append(order.Observed, index)
			}
		}
		slices.SortStableFunc(order.Observed, func(a, b int) int { return cmp.Compare(better**meanOf(b), better**meanOf(a)) })

		var signs []float64
		for rank, uppers := range o.Predicted {
			for _, upper := range uppers {
				for _, lower := range slices.Concat(o.Predicted[rank+1:]...) {
					order.Pairs++
					c := between(f.PairwiseComparisons, max(upper, lower), min(upper, lower))[d]
					if c.Difference == nil {
						continue
					}
					sign := better * float64(cmp.Compare(*c.Difference, 0)*cmp.Compare(upper, lower))
					if signs = append(signs, sign); c.Significant && sign > 0 {
						order.Confirmed++
					} else if c.Significant {
						order.Contradicted++
					}
				}
			}
		}
		if order.Reason = reasonNoUnits; len(signs) > 0 {
			order.Agreement, order.Reason = new(mean(signs)), ""
		}
		o.ByMetric = append(o.ByMetric, order)
	}
	return o
}
