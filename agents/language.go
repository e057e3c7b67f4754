package agents

import (
	"context"

	"github.com/bardo-sim/bardo/record"
)

// Ask puts a question to a language model. It is called from several goroutines
// at once. An error ends the run; an answer that cannot be used has a Flaw instead.
type Ask func(context.Context, record.Question) (record.Answer, error)

// Language says what a language model does for the Golems. The zero value has it do nothing.
type Language struct {
	Dreams, Appraisal, Reviews bool
	// MaxCalls is a whole run's. Each seat has an equal share, since a common one
	// would go to whichever clade happened to run first.
	MaxCalls int
	// These are in USDC for a million tokens.
	InputPrice, OutputPrice float64
}

func (l *Language) used() bool { return l.Dreams || l.Appraisal || l.Reviews }

// consultation is nil for a run that has no language model.
func (p *population) consultation() *record.Consultation {
	if !p.world.consults {
		return nil
	}
	total := new(record.Consultation)
	for _, r := range p.clades {
		total.Add(&r.clade.consulted)
	}
	return total
}
