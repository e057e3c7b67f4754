package mind

import (
	"math"
	"math/bits"

	"github.com/bardo-sim/bardo/agents/internal/rules"
	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/agents/internal/trader"
	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
)

// hearing is the rules of direction and the guards that apply.
type hearing struct {
	voices
	guards rules.Dimensions
}

// Consult is T0's work at a lesson. It weighs the guards that had something at stake, and refreshes the forecast and the wanted position.
func (m *Mind) Consult(reading market.Reading) {
	if m.guarding.open != 0 && m.past.lesson.recent.informed&1 != 0 {
		m.weighGuards()
	}
	d := &m.Trader.Decision
	m.heard, m.stale = hearing{m.direction.meet(reading).or(m.direction.lingering), m.guards.obeyed(reading)}, false
	d.Forecast = m.past.lesson.persistence
	m.levels.forecast(&d.Forecast, reading, &m.tilt, float32(m.Params.LevelProof))
	said := m.decide(d, m.heard, &m.tilt)
	said.forecast(&d.Forecast, float32(m.Grimoire.PersistenceMargin))
	m.watchGuards(reading)
	m.recalled, m.direction.lingering = said.leader, m.direction.linger(&m.past)
	if m.consultations++; m.consultations%sampleEvery == 0 {
		m.sample(reading)
	}
}

// React is what T1 buys: the wanted position, revised between lessons. The forecast stands.
func (m *Mind) React(reading market.Reading) (recalled *grimoire.Rule) {
	d := &m.Trader.Decision
	if heard := (hearing{m.direction.meet(reading).or(m.direction.lingering), m.guards.obeyed(reading)}); heard != m.heard || m.stale || d.Overruled {
		m.heard, m.stale, m.recalled = heard, false, m.decide(d, heard, &m.tilt).leader
	}
	if m.recalled < 0 {
		return &noRule
	}
	return &m.direction.entries[m.recalled].Rule
}

var noRule grimoire.Rule

// WouldDecide is what the Golem would want under a reading. It changes nothing.
func (m *Mind) WouldDecide(reading market.Reading) (d trader.Decision) {
	d.Forecast.Levels = reading
	m.decide(&d, hearing{m.direction.meet(reading), m.guards.obeyed(reading)}, &m.tilt)
	return d
}

// decide turns what the rules say into an outlook, and that into stances.
func (m *Mind) decide(d *trader.Decision, heard hearing, tilt *[grimoire.Emotions]float32) opinion {
	t, o, said := m.Trader, &d.Outlook, m.direction.hear(heard.voices, tilt)
	deviation := float64(m.Kit.Frame.Sigma) * rootLesson
	o.Spot, o.Pool = float64(said.gain)*deviation*t.Optimism, m.Pools.Of(d.Forecast.Levels)*t.Optimism
	o.Deviation, o.Horizon, d.Cites = deviation*math.Sqrt(float64(said.lessons)), grimoire.Long, grimoire.Claim{}
	if said.leader >= 0 {
		d.Cites = m.direction.entries[said.leader].Claim
	}
	d.Guards, d.Stances, d.Overruled = heard.guards, t.WeighUp(o, &t.Style), false
	return said
}

// Persistence is the forecast that nothing will change, with how often that has lately held.
func Persistence(past *market.Past) (f grimoire.Forecast) {
	sequels := past.Sequels(0)
	f.Levels = past.Ago(0).Reading & (1<<(2*market.ForecastProbes) - 1)
	for p := range f.Chances {
		f.Chances[p] = sequels[p][f.Levels.Level(market.Probe(p))]
	}
	return f
}

// forecast departs from persistence where the rules for another level have enough proof.
// With less, flukes would cost a long life more than a short one.
func (s *shelf) forecast(f *grimoire.Forecast, reading market.Reading, tilt *[grimoire.Emotions]float32, proof float32) {
	var votes [market.ForecastProbes][market.High + 1]float32
	most := [market.ForecastProbes]float32{}
	for left := s.match(reading) & s.heeded; left != 0; left = left.rest() {
		e := &s.entries[left.first()]
		p := market.Probe(e.Dimension)
		if e.Level == reading.Level(p) {
			continue
		}
		vote := votes[p][e.Level] + float32(e.odds*tilt[e.Emotion%grimoire.Emotions]*e.Estimate)
		if votes[p][e.Level] = vote; vote > proof && vote > most[p] {
			f.Levels, most[p] = f.Levels.With(p, e.Level), vote
			f.Chances[p] = max(f.Chances[p], 1.0/3)
		}
	}
}

// hitsPerDeviation is what a drift of one standard deviation adds to the chance of the outer tercile on its side.
const hitsPerDeviation = 0.36

func (o opinion) forecast(f *grimoire.Forecast, margin float32) {
	if drift := o.drift; drift > margin || drift < -margin {
		f.Levels = f.Levels.With(market.Momentum, trader.Level(drift > 0, drift < 0))
		f.Chances[market.Momentum] = 1.0/3 + float32(hitsPerDeviation*max(drift, -drift))
	}
}

// sampleEvery is how many lessons pass between two that are measured closely.
const sampleEvery = 32

// sample measures how far a decision rested on rules, and whether it would differ with no mood.
func (m *Mind) sample(reading market.Reading) {
	d, rates := &m.Trader.Decision, &m.Kit.Tally.Rates
	rates[tally.RetrievalHits].Add(1 - float64(d.Forecast.Levels.Common(reading).Len())/market.ForecastProbes)
	applying := [...]set{m.direction.match(reading) | m.direction.match(opposite(reading))&m.direction.reversible, m.levels.match(reading), m.guards.match(reading)}
	rates[tally.ContextUse].Merge(tally.Mean{
		Sum: float64(bits.OnesCount64(uint64(applying[0])) + bits.OnesCount64(uint64(applying[1])) + bits.OnesCount64(uint64(applying[2]))), N: float64(m.Len()),
	})
	if m.tilt != evenTilt {
		sober := *d
		m.decide(&sober, m.heard, &evenTilt)
		rates[tally.Reversals].Count(sober.Verdict != d.Verdict)
	}
}
