// Package bridge makes a Python class a species of mind. Each run has a Python process of its
// own, so nothing passes from one run to another. python/bardo/worker.py is the other end.
package bridge

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/sim"
)

// PythonVariable names the interpreter. There is no default, so that a stranger's configuration or result runs no code unasked.
const PythonVariable = "BARDO_PYTHON"

// greetings holds a func() (greeting, error) for each name, so that a plan sees one version of a mind.
var greetings sync.Map

// Load returns the species that FILE.py:CLASS names, and the hash of its source.
func Load(name string, timeout time.Duration) (agents.Species, string, error) {
	python := os.Getenv(PythonVariable)
	if python == "" {
		return agents.Species{}, "", fmt.Errorf("the mind %s is Python code. To run it, set %s to a Python that has the package bardo-sim", name, PythonVariable)
	}
	greet, _ := greetings.LoadOrStore(name, sync.OnceValues(func() (greeting, error) {
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		p, err := start(ctx, python, name, timeout)
		if err != nil {
			return greeting{}, err
		}
		return p.greeting, nil
	}))
	planned, err := greet.(func() (greeting, error))()
	// sessions holds one for the context of each run that is under way.
	var sessions sync.Map
	return agents.Species{Params: planned.Params, New: func(b agents.Birth) agents.Mind {
		found, begun := sessions.LoadOrStore(b.Context, &session{fail: b.Fail})
		s := found.(*session)
		if !begun {
			context.AfterFunc(b.Context, func() { sessions.Delete(b.Context) })
			s.open(b.Context, python, name, timeout, planned.Code)
		}
		return s.bear(b)
	}}, planned.Code, err
}

// session is one run's talk with its Python.
type session struct {
	// process is nil once it has failed.
	process *process
	fail    func(error)
	births  int
	// sent counts the frames that Python has.
	sent sim.Tick
	// lesson is the message for the minds that are waiting.
	lesson  []byte
	waiting []*proxy
}

func (s *session) open(ctx context.Context, python, name string, timeout time.Duration, code string) {
	switch p, err := start(ctx, python, name, timeout); {
	case err != nil:
		s.fail(err)
	case p.Code != code:
		s.fail(fmt.Errorf("the source of the mind %s changed while the experiment ran", name))
	default:
		s.process = p
	}
}

// call returns nil if the run has failed.
func (s *session) call(kind byte, body []byte) []byte {
	if s.process == nil {
		return nil
	}
	reply, err := s.process.call(kind, body)
	if err != nil {
		s.process = nil
		s.fail(err)
	}
	return reply
}

// exchange is call in JSON, for the messages that are rare.
func exchange[Reply any](s *session, kind byte, message any) (reply Reply) {
	body, err := json.Marshal(message)
	if body = s.call(kind, body); body != nil && err == nil {
		err = json.Unmarshal(body, &reply)
	}
	if err != nil {
		s.fail(err)
	}
	return reply
}

func (s *session) bear(b agents.Birth) agents.Mind {
	s.births++
	testament, _ := b.Testament.([]byte)
	exchange[struct{}](s, birthMessage, struct {
		ID         int                `json:"id"`
		Seed       uint64             `json:"seed"`
		Generation int                `json:"generation"`
		Params     map[string]float64 `json:"params"`
		Testament  []byte             `json:"testament"`
	}{s.births, b.Random.Uint64(), b.Generation, b.Params, testament})
	return &proxy{session: s, id: s.births}
}

// proxy stands for one mind in Python.
type proxy struct {
	*session
	id     int
	choice agents.Choice
}

func appendNumbers(message []byte, numbers ...float64) []byte {
	for _, x := range numbers {
		message = binary.LittleEndian.AppendUint64(message, math.Float64bits(x))
	}
	return message
}

// Prepare adds a view to the lesson. That is all in float64: the tick, the numbers of frames
// in the past and in this message, the frames that Python lacks, and the views.
func (m *proxy) Prepare(v *agents.View) {
	if len(m.waiting) == 0 {
		known := v.Past.Reach() + 1
		fresh := max(known-m.sent, 0)
		m.lesson, m.sent = appendNumbers(m.lesson[:0], float64(v.Past.Tick()), float64(known), float64(fresh)), m.sent+fresh
		for ago := fresh - 1; ago >= 0; ago-- {
			f := v.Past.Ago(ago)
			m.lesson = appendNumbers(m.lesson, f.Price, float64(f.Low), float64(f.High), float64(f.VolumeUSD), float64(f.Liquidity), f.GasCost(market.SwapGasUnits), float64(f.Sigma))
			for p := range market.Probe(market.MarketProbes) {
				m.lesson = appendNumbers(m.lesson, float64(f.Reading.Level(p))-float64(market.Middle))
			}
		}
	}
	mayTrade := 0.0
	if v.MayTrade {
		mayTrade = 1
	}
	m.waiting, m.lesson = append(m.waiting, m), appendNumbers(m.lesson, float64(m.id), float64(v.Age), mayTrade,
		v.Size, v.Width, v.HeldUsdc, v.Lower, v.Upper, v.EquityUsdc, v.ProfitUsdc, v.LimitUsdc, v.RoundTripCost, v.Vitality)
}

// A choice is its size and width in float64, and then a byte each for keep, resign and the level of each forecast probe.
const choiceBytes = 16 + 2 + market.ForecastProbes

// Decide asks for all the minds that are waiting, if it is the first of them.
func (m *proxy) Decide(*agents.View) agents.Choice {
	if len(m.waiting) > 0 {
		reply := m.call(lessonMessage, m.lesson)
		for i := range min(len(m.waiting), len(reply)/choiceBytes) {
			m.waiting[i].choice = readChoice(reply[i*choiceBytes:])
		}
		m.waiting = m.waiting[:0]
	}
	return m.choice
}

func readChoice(b []byte) agents.Choice {
	number := func(at int) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(b[at:])) }
	c := agents.Choice{Size: number(0), Width: number(8), Keep: b[16] != 0, Resign: b[17] != 0}
	for p, level := range b[18:choiceBytes] {
		c.Forecast = c.Forecast.With(market.Probe(p), market.Level(level))
	}
	return c
}

// Testament is a pickle.
func (m *proxy) Testament() any { return exchange[[]byte](m.session, testamentMessage, m.id) }

// Measures is the last that a mind is asked, so Python then lets it go.
func (m *proxy) Measures(report func(string, float64)) {
	measures := exchange[map[string]float64](m.session, endMessage, m.id)
	for _, name := range slices.Sorted(maps.Keys(measures)) {
		report(name, measures[name])
	}
}
