package agents

import (
	"context"

	"github.com/bardo-sim/bardo/agents/internal/voice"
	"github.com/bardo-sim/bardo/imagination"
	"github.com/bardo-sim/bardo/record"
)

// plugins are the parts of a run that its caller supplies as code. A checkpoint
// leaves them out, and is given them again.
type plugins struct {
	strategy Strategy
	dreamer  imagination.Dreamer
	host     host
	line     voice.Line
}

func (s *Setup) plugins() plugins {
	p := plugins{s.Strategy, s.Dreamer, s.host, voice.Line{
		Ask: s.ask, CallsPerSeat: max(s.Language.MaxCalls, 0) / (s.Clades * s.GolemsPerClade),
		InputPrice: s.Language.InputPrice, OutputPrice: s.Language.OutputPrice, Temperature: s.Params.Imagination.AnalyticTemperature,
	}}
	if p.dreamer == nil {
		p.dreamer = imagination.Numeric{}
	}
	return p
}

// fallible reports that the run calls code which may fail, and whose state no checkpoint can hold.
func (s *Setup) fallible() bool { return s.Language.used() || s.Mind != nil }

// asking returns a context that a failure of the language model or of a mind cancels, with that
// as its cause. The Golems get empty answers until they stop, and nothing of that is kept.
func (s *Setup) asking(parent context.Context) (context.Context, context.CancelCauseFunc) {
	if !s.fallible() {
		return parent, func(error) {}
	}
	ctx, cancel := context.WithCancelCause(parent)
	if s.Mind != nil {
		s.invite(ctx, cancel)
	}
	ask := s.Ask
	s.ask = func(q record.Question) record.Answer {
		if ctx.Err() == nil {
			answer, err := ask(ctx, q)
			if err == nil {
				return answer
			}
			cancel(err)
		}
		return record.Answer{Flaw: record.Empty}
	}
	return ctx, cancel
}

// why explains a run that its context stopped.
func (s *Setup) why(ctx context.Context, err error) error {
	if s.fallible() {
		return context.Cause(ctx)
	}
	return err
}
