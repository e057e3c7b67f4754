package market

import (
	"math"

	"github.com/bardo-sim/bardo/internal/base/portable"
)

// Tariff is what providing liquidity pays and loses in ForecastTicks. Divided by
// a narrow range's width, each figure is a share of that position's value.
type Tariff struct {
	// Fees are the providers' mean fees at each level of the Yield probe, and Loss the mean
	// loss to arbitrage at each level of the Volatility probe, over about a day.
	// At Unset each holds the mean over all levels.
	Fees, Loss [High + 1]float32
	// LatestNet is fees less loss over the latest ForecastTicks.
	LatestNet float32
}

type tariffKeeper struct {
	Tariff
	feeCounts, lossCounts [High + 1]int
}

// revise takes in the frames of ForecastTicks, with the one before them.
func (k *tariffKeeper) revise(frames []Frame, poolFee float64) Tariff {
	var yield, variance float64
	for i := 1; i < len(frames); i++ {
		change := frames[i].Price/frames[i-1].Price - 1
		variance += float64(change * change)
		yield += float64(volumeOverLiquidity(float64(frames[i].VolumeUSD), float64(frames[i].Liquidity)) * frames[i].providersShare())
	}
	last := &frames[len(frames)-1]
	fees, loss := yield*poolFee/math.Sqrt(last.Price), float64(variance/4)
	average := func(means *[High + 1]float32, counts *[High + 1]int, level Level, x float64, span int) {
		counts[level] = min(counts[level]+1, span)
		means[level] = float32(portable.Toward(float64(means[level]), x, 1/float64(counts[level])))
	}
	average(&k.Fees, &k.feeCounts, Unset, fees, samplesPerDay)
	average(&k.Loss, &k.lossCounts, Unset, loss, samplesPerDay)
	average(&k.Fees, &k.feeCounts, last.Reading.Level(Yield), fees, samplesPerDay/3)
	average(&k.Loss, &k.lossCounts, last.Reading.Level(Volatility), loss, samplesPerDay/3)
	k.LatestNet = float32(fees - loss)
	return k.Tariff
}
