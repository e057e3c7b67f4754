package clocks

import "github.com/bardo-sim/bardo/internal/base/portable"

// economic compares a life's balance, which is its stake plus its net profit,
// with its reserve. The stake is an accounting line and not extra money.
type economic struct {
	reserve float64
	// perUsdc is the score that one USDC of profit adds.
	perUsdc float64
}

func newEconomic(p *Params, equityUsdc float64) economic {
	stake := float64(p.StakeShare * equityUsdc)
	reserve := max(p.MinReserveUsdc, float64(p.ReserveShare*stake))
	return economic{reserve, 1 / max(stake-reserve, 1e-6)}
}

// score is 1 with the whole stake or more, and 0 at the reserve.
func (e *economic) score(pnlUsdc float64) float64 {
	return portable.Clamp(1+float64(pnlUsdc*e.perUsdc), 0, 1)
}

// MinimumEquityUsdc is the least equity whose stake is twice its reserve.
func (p *Params) MinimumEquityUsdc() float64 { return 2 * p.MinReserveUsdc / p.StakeShare }
