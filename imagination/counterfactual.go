package imagination

import (
	"math"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// recalibrate is the content-neutral pathway of counterfactual thought: whatever
// a replay concludes, it shows whether the dreamer expects too much of its trades.
func (m *Mind) recalibrate() {
	var sum, n float64
	for i := range m.memory.Trades {
		if t := &m.memory.Trades[i]; t.ClosedAt > m.replayedTo && t.Target > 0 {
			sum += portable.Clamp((t.Net/t.Size-t.Target)/m.memory.sigmaOver(t.ClosedAt-t.OpenedAt), -1, 1)
			n++
		}
	}
	if m.act(n > 0) {
		m.dream.Optimism = sum / n
	}
}

// reflect spends one act on the dreamer's own conduct.
func (m *Mind) reflect() {
	if len(m.memory.Trades) == 0 {
		return
	}
	switch turn := m.turns.reflection.next(4); {
	case turn == 0 && m.act(m.params.Regret):
		m.minimiseRegret()
	case turn == 1 && m.act(m.params.Hindsight):
		m.relabel(m.pickTrade())
	case turn > 1 && m.act(m.params.Counterfactuals):
		m.undo(m.pickTrade())
	}
}

// pickTrade favours a trade that is recent and went badly. When the temperature
// allows, it takes any.
func (m *Mind) pickTrade() *Trade {
	trades := m.memory.Trades
	if m.stream.Float64() < m.params.AnalyticTemperature {
		return &trades[m.stream.IntN(len(trades))]
	}
	a, b := len(trades)-1-m.stream.IntN(min(len(trades), 3)), m.stream.IntN(len(trades))
	if trades[b].Net < 2*min(trades[a].Net, 0) {
		a = b
	}
	return &trades[a]
}

// lever is one thing about a trade that the Golem controlled.
type lever struct {
	// link is the step from cause to loss that pulling the lever would have cut.
	link string
	pull func(m *Mind, t *Trade) (saved float64, guard grimoire.Claim)
}

// levers are in Byrne's order: only the dreamer's own actions, and the latest decision first.
var levers = [...]lever{
	{"stop: falling price → held on → loss", (*Mind).withStop},
	{"range: price move → left the range → loss against holding", (*Mind).withWiderRange},
	{"gas ceiling: dear gas → traded anyway → cost", (*Mind).withGasCeiling},
	{"size: volatility → full size → loss", (*Mind).withHalfSize},
	{"delay: short-lived move → entered at once → loss", (*Mind).withDelay},
}

const (
	// A lever is worth a guard if it would have saved this share of the loss.
	worthGuarding    = 0.4
	guardsForOneLoss = 2
	// pathPoints bounds the prices looked at along one trade.
	pathPoints = 24
)

// undo is the content-specific pathway: it replays a losing trade on the recorded
// past, with one lever pulled at a time.
func (m *Mind) undo(t *Trade) {
	for i, proposed := 0, 0; i < len(levers) && proposed < guardsForOneLoss && t.Net < 0; i++ {
		if saved, guard := levers[i].pull(m, t); saved >= -worthGuarding*t.Net {
			proposed++
			m.propose(counterfactual, guard, t.OpenedAt, reason{format: "%.2[3]f USDC saved by changing the %[1]s", subject: levers[i].link, figure: saved})
		}
	}
}

// gain is what the price alone made of a trade between two ticks, at a width.
func (m *Mind) gain(t *Trade, from, to sim.Tick, width float64) float64 {
	moved := m.memory.at(to).Price / m.memory.at(from).Price
	if width > 0 {
		r := market.Range{Lower: 1 / (1 + width), Upper: 1 + width, Liquidity: 1}
		moved = r.Value(moved) / r.Value(1)
	}
	return float64(t.Size * (moved - 1))
}

func (t *Trade) stride() sim.Tick { return (t.ClosedAt-t.OpenedAt)/pathPoints + 1 }

func (m *Mind) withStop(t *Trade) (float64, grimoire.Claim) {
	entry := m.memory.at(t.OpenedAt)
	stop := entry.Price * (1 - float64(float64(entry.Sigma)*math.Sqrt(market.TicksPerHour)/2))
	for tick := t.OpenedAt + 1; tick < t.ClosedAt; tick += t.stride() {
		if frame := m.memory.at(tick); frame.Price < stop {
			// The sale fills a tick later, and gives up the fees of the time left.
			forgone := t.Fees * float64(t.ClosedAt-tick) / float64(t.ClosedAt-t.OpenedAt)
			saved := m.gain(t, t.OpenedAt, tick+1, t.Width) - m.gain(t, t.OpenedAt, t.ClosedAt, t.Width) - forgone
			return saved, grimoire.Guard(grimoire.ExitGuard, m.salient(frame.Reading, 1).With(market.Position, market.Low))
		}
	}
	return 0, grimoire.Claim{}
}

func (m *Mind) withWiderRange(t *Trade) (float64, grimoire.Claim) {
	saved := m.gain(t, t.OpenedAt, t.ClosedAt, 2*t.Width) - m.gain(t, t.OpenedAt, t.ClosedAt, t.Width) - float64(t.Fees/2)
	return saved, grimoire.Guard(grimoire.RangeGuard, m.salient(t.Reading, 2))
}

// withGasCeiling supposes that the trade had waited for the cheapest gas of the
// day before it, which is the dreamer's idea of a normal price.
func (m *Mind) withGasCeiling(t *Trade) (float64, grimoire.Claim) {
	paid := (m.memory.at(t.OpenedAt).GasCost(market.SwapGasUnits) + m.memory.at(t.ClosedAt).GasCost(market.SwapGasUnits))
	normal := paid
	for hours := sim.Tick(0); hours < 24 && t.Gas >= -worthGuarding*t.Net; hours += 3 {
		normal = min(normal, 2*m.memory.at(t.OpenedAt-hours*market.TicksPerHour).GasCost(market.SwapGasUnits))
	}
	return t.Gas * (1 - normal/max(paid, 1e-12)), grimoire.Guard(grimoire.GasGuard, only(market.Gas, market.High))
}

func (m *Mind) withHalfSize(t *Trade) (float64, grimoire.Claim) {
	return -(t.Net + t.Gas) / 2, grimoire.Guard(grimoire.SizeGuard, m.salient(t.Reading, 2))
}

func (m *Mind) withDelay(t *Trade) (float64, grimoire.Claim) {
	later := min(t.OpenedAt+2*market.ForecastTicks, t.ClosedAt)
	saved := m.gain(t, later, t.ClosedAt, t.Width) - m.gain(t, t.OpenedAt, t.ClosedAt, t.Width)
	when := m.salient(t.Reading, 1).With(market.Momentum, t.Reading.Level(market.Momentum))
	return saved, grimoire.Guard(grimoire.ExitGuard, when)
}
