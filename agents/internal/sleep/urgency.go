package sleep

import (
	"math"

	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// Params set when a Golem dreams.
type Params struct {
	Urgency         float64 `json:"urgency" min:"0" max:"2" source:"assumed" doc:"Urgency at which a Golem falls asleep"`
	NightUrgency    float64 `json:"nightUrgency" min:"0" max:"2" source:"assumed" doc:"The same from 02:00 to 06:00 UTC"`
	EmotionalWeight float64 `json:"emotionalWeight" min:"0" max:"1" source:"spec" doc:"Weight of emotional load in urgency"`
	FullArousal     float64 `json:"fullArousal" min:"0.001" max:"1" source:"assumed" doc:"Arousal at which the emotional load is full"`
	MinGapTicks     int     `json:"minGapTicks" min:"1" max:"1e6" source:"spec" doc:"Least time awake between dreams"`
	Recalibration   float64 `json:"recalibration" min:"0" max:"1" source:"assumed" doc:"Most that one dream moves the multiplier on expected returns"`

	SurpriseWeight float64 `json:"surpriseWeight" min:"0" max:"1" source:"assumed" doc:"Weight in urgency of the share of ticks that were surprises"`
	EpisodeWeight  float64 `json:"episodeWeight" min:"0" max:"1" source:"assumed" doc:"Weight of the episodes not yet replayed"`
	LossWeight     float64 `json:"lossWeight" min:"0" max:"1" source:"assumed" doc:"Weight of the loss since the last dream"`
	FitnessWeight  float64 `json:"fitnessWeight" min:"0" max:"1" source:"assumed" doc:"Weight of poor fitness"`
	AwakeWeight    float64 `json:"awakeWeight" min:"0" max:"1" source:"assumed" doc:"Weight of the time awake"`
}

// DefaultParams returns the standard constants.
func DefaultParams() Params {
	return Params{
		Urgency: 0.6, NightUrgency: 0.35, EmotionalWeight: 0.25, FullArousal: 0.25, MinGapTicks: 500, Recalibration: 0.01,
		SurpriseWeight: 0.20, EpisodeWeight: 0.15, LossWeight: 0.15, FitnessWeight: 0.15, AwakeWeight: 0.10,
	}
}

// Each need is full at one of these.
const (
	ticksPerSurprise = 4
	episodesHeld     = 64
	equityPerLoss    = 500
	wearyTicks       = market.TicksPerDay / 2
)

// urgency is the need to dream, from 0 to 1.
func (s *Sleep) urgency(fitness float64) (urgency float64) {
	p, awake := s.Params, float64(s.Kit.Now-s.wokeAt)
	for _, term := range [...]struct{ weight, need float64 }{
		{p.SurpriseWeight, ticksPerSurprise * float64(s.Surprises) / awake},
		{p.EpisodeWeight, awake / (episodesHeld * market.ForecastTicks)},
		{p.EmotionalWeight, math.Abs(s.Affect.Mood().Arousal) / p.FullArousal},
		{p.LossWeight, equityPerLoss * float64(s.equity-s.Kit.Equity()) / float64(s.equity)},
		{p.FitnessWeight, 1 - fitness},
		{p.AwakeWeight, awake / wearyTicks},
	} {
		urgency += float64(term.weight * portable.Clamp(term.need, 0, 1))
	}
	return urgency
}

const (
	// fewestEpisodes are the lessons that a Golem must have lived to dream.
	fewestEpisodes = 50
	// Night is from 02:00 to 06:00 UTC.
	nightfall, daybreak = 2, 6
	msPerHour           = 3_600_000
)

// Consider starts a dream if the need is great enough. Less will do at night.
func (s *Sleep) Consider(fitness float64, length sim.Tick) {
	k, p := s.Kit, s.Params
	if s.lying || k.Now-s.wokeAt < sim.Tick(p.MinGapTicks) || k.Age() < fewestEpisodes*market.ForecastTicks {
		return
	}
	threshold := p.Urgency
	if hour := (s.ZeroMs + int64(k.Now)*market.TickMs) / msPerHour % 24; hour >= nightfall && hour < daybreak {
		threshold = p.NightUrgency
	}
	urgency := s.urgency(fitness)
	if urgency < threshold {
		return
	}
	s.Asleep, s.lying = true, true
	for stage, tenths := range stageTenths {
		s.Timer.After(length*tenths/10, uint8(stage))
	}
	k.Tally.Counts[tally.Dreams]++
	k.Sketch("sleep", "")
	if k.Tracing {
		k.Note("sleep", "for %d ticks, at urgency %.2f", length, urgency)
	}
}
