package imagination

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// dreamer is a mind with a market to live through.
type dreamer struct {
	Mind
	Memory
	params   Params
	market   *market.Market
	past     market.Past
	episodes grimoire.Episodes
}

// newDreamer lives on a synthetic tape, each row of which has been through shape.
func newDreamer(t *testing.T, preset string, days float64, shape func(tick sim.Tick, row *market.Row)) *dreamer {
	t.Helper()
	generator, _ := market.Preset(preset)
	tape := generator.Tape(1, 0, market.Days(days))
	for i := range tape.Rows {
		row := &tape.Rows[i]
		if shape != nil {
			shape(sim.Tick(i+1-market.WarmUpTicks), row)
		}
		row.Low, row.High = row.Close, row.Close
	}
	m, err := market.New(tape, 0, market.Days(days))
	require.NoError(t, err)
	d := &dreamer{params: DefaultParams(), market: m, past: m.At(0)}
	d.Memory = Memory{Past: &d.past, Pool: m.Pool(), Episodes: &d.episodes}
	d.Reset(&d.params, sim.Key{Seed: 1}.Stream(), false)
	return d
}

func (d *dreamer) liveUntil(until sim.Tick) {
	var lesson grimoire.Lesson
	params := grimoire.DefaultParams()
	for tick := d.past.Tick() + 1; tick <= until; tick++ {
		if d.past = d.market.At(tick); tick%market.ForecastTicks == 0 {
			lesson.Read(&d.past, &params)
			d.episodes.Record(&lesson, overlay(allMiddle, d.past.Ago(0).Reading))
		}
	}
}

func (d *dreamer) sleep() *Dream {
	d.Replay(&d.Memory)
	return d.Imagine(Numeric{}, &d.Memory, Thriving, Mood{})
}

// alone returns what one act proposes.
func (d *dreamer) alone(act func()) []Hypothesis {
	d.dream = Dream{}
	d.recollect(&d.Memory)
	act()
	return slices.Clone(d.dream.Hypotheses)
}

func (d *dreamer) trust(t *testing.T, rules ...string) {
	t.Helper()
	for _, text := range rules {
		d.Playbook = append(d.Playbook, grimoire.Rule{Claim: claim(t, text), Confidence: 0.9})
	}
}

func claim(t *testing.T, text string) grimoire.Claim {
	t.Helper()
	c, err := grimoire.ParseClaim(text)
	require.NoError(t, err)
	return c
}

func described(hypotheses []Hypothesis) (claims []string) {
	for i := range hypotheses {
		claims = append(claims, hypotheses[i].String())
	}
	return claims
}

func TestEveryWayOfImaginingProposesWellFormedRulesAndHasASwitch(t *testing.T) {
	dreamt := func(switchOff func(*Params)) (sources map[Source]int, work int) {
		d := newDreamer(t, "base", 30, nil)
		switchOff(&d.params)
		d.trust(t, "when trend high then price up in 90 ticks", "when trend low and gas high then volatility high in 15 ticks")
		sources = map[Source]int{}
		for now := sim.Tick(900); now <= d.market.Ticks(); now += 900 {
			d.liveUntil(now)
			trade := Trade{OpenedAt: now - 400, ClosedAt: now - 200, Reading: overlay(allMiddle, d.at(now-400).Reading), Size: 500, Target: 0.003}
			d.recollect(&d.Memory)
			trade.Net = d.gain(&trade, trade.OpenedAt, trade.ClosedAt, 0) - 0.5
			d.Trades, d.Open = []Trade{trade}, trade
			dream := d.sleep()
			work += dream.Work
			for i := range dream.Hypotheses {
				h := &dream.Hypotheses[i]
				sources[Source(h.Dream.Source)]++
				require.Equal(t, h.Claim, claim(t, h.String()), "a hypothesis obeys the rule grammar")
				require.True(t, h.Confidence >= 0.1 && h.Confidence <= MaxConfidence)
				require.NotContains(t, h.Rationale(), "%!")
			}
		}
		return sources, work
	}
	all, fullWork := dreamt(func(*Params) {})
	for source := range random {
		require.Positive(t, all[source], source.String())
	}
	for source, off := range map[Source]func(*Params) *bool{
		counterfactual: func(p *Params) *bool { return &p.Counterfactuals }, hindsight: func(p *Params) *bool { return &p.Hindsight },
		regret: func(p *Params) *bool { return &p.Regret }, combinational: func(p *Params) *bool { return &p.Combinational },
		exploratory: func(p *Params) *bool { return &p.Exploratory }, transformational: func(p *Params) *bool { return &p.Transformational },
		bisociation: func(p *Params) *bool { return &p.Bisociation }, blending: func(p *Params) *bool { return &p.Blending },
		recombination: func(p *Params) *bool { return &p.Scenarios }, threatResponse: func(p *Params) *bool { return &p.Threats },
		trajectory: func(p *Params) *bool { return &p.Trajectories },
	} {
		sources, work := dreamt(func(p *Params) { *off(p) = false })
		require.Zero(t, sources[source], source.String())
		require.Less(t, work, fullWork, source.String())
	}
	control, _ := dreamt(func(p *Params) { p.Random = true })
	require.Len(t, control, 1)
	require.Positive(t, control[random])
}
