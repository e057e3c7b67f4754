package main

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/bardo-sim/bardo/analysis"
	"github.com/bardo-sim/bardo/scenarios"
)

// band is the least and the most rejections that pass.
type band struct{ least, most int }

func (b band) holds(n int) bool { return b.least <= n && n <= b.most }

func (b band) String() string { return fmt.Sprintf("%d to %d", b.least, b.most) }

// effect is an estimate of d_z, and the shape of the differences behind it.
type effect struct {
	d, standardError float64
	skew, kurtosis   float64
}

// estimate allows for differences that are not normal. A d_z is a mean over a
// standard deviation, and so has the standard error of a Sharpe ratio.
func estimate(differences []float64) (effect, error) {
	e, err := analysis.EstimateSharpe(differences)
	if e == nil {
		return effect{}, errors.Join(err, errors.New("the differences have no spread"))
	}
	variance := (1 - e.Skew*e.Sharpe + (e.Kurtosis-1)*e.Sharpe*e.Sharpe/4) / float64(e.Observations-1)
	return effect{e.Sharpe, math.Sqrt(variance), e.Skew, e.Kurtosis}, nil
}

func (e effect) String() string {
	return fmt.Sprintf("d_z %.3f ± %.3f, skew %.2f, kurtosis %.2f", e.d, e.standardError, e.skew, e.kurtosis)
}

// power is the product's own calculation, for one experiment.
func power(d float64) (float64, error) {
	return analysis.Power(analysis.Paired, d, scenarios.DefaultConfig().Alpha, pairs)
}

// tail is the most chance that a band leaves on each side.
const tail = 0.005

// predict returns the band of a binomial count whose chance is the power at a
// d_z that is itself normal about the estimate.
func (e effect) predict(experiments int) (band, error) {
	const slices = 200
	atMost := make([]float64, experiments+1)
	for i := range slices {
		p, err := power(e.d + e.standardError*distuv.UnitNormal.Quantile((float64(i)+0.5)/slices))
		if err != nil {
			return band{}, err
		}
		for n := range atMost {
			atMost[n] += distuv.Binomial{N: float64(experiments), P: p}.CDF(float64(n)) / slices
		}
	}
	var b band
	for atMost[b.least] <= tail {
		b.least++
	}
	for atMost[b.most] < 1-tail {
		b.most++
	}
	return b, nil
}
