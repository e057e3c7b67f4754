package imagination

import (
	"errors"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/sim"
)

// Dreamer is a source of hypotheses. Whatever it proposes enters at a dream's
// low confidence, and only live outcomes can raise that. A rule is dropped if the
// recent episodes speak against it. The replay that begins a dream stays numeric.
//
// One value serves every Golem, on several goroutines at once, so it must keep
// nothing of its own: a result may depend only on what a Reverie holds.
type Dreamer interface {
	// Dream is called once in each dream. It must not keep the Reverie.
	Dream(*Reverie)
}

// Reverie is the imaginative part of one dream.
type Reverie struct {
	// Memory must not be changed.
	*Memory
	Phase Phase
	Mood  Mood
	// Random is this Golem's alone.
	Random *sim.Stream

	acts   int
	mind   *Mind
	budget budget
}

// Acts is the most hypotheses that may yet be proposed. Each is paid for.
func (r *Reverie) Acts() int { return r.acts }

// Propose adds a rule to the dream, written as grimoire.ParseClaim reads it. A
// rule that cannot be read still spends its act.
func (r *Reverie) Propose(rule, rationale string) error {
	if r.acts == 0 {
		return errors.New("the dream has no act left")
	}
	r.acts--
	r.mind.dream.Work++
	return r.mind.proposeText(custom, rule, rationale)
}

func (m *Mind) proposeText(source Source, rule, rationale string) error {
	claim, err := grimoire.ParseClaim(rule)
	if err == nil {
		m.propose(source, claim, m.memory.now(), reason{format: "%[1]s", subject: rationale})
	}
	return err
}

// Numeric is the built-in Dreamer, which imagines without language.
type Numeric struct{}

// Dream spends the acts on reflection, creation and foreboding.
func (Numeric) Dream(r *Reverie) {
	m := r.mind
	if r.Phase != Terminal {
		m.followUpTrajectories()
	}
	for range r.budget.reflection {
		m.reflect()
	}
	for mode, acts := range r.budget.creation {
		for range acts {
			m.create(creativeMode(mode))
		}
	}
	for range r.budget.foreboding {
		m.forebode()
	}
	r.acts = 0
}
