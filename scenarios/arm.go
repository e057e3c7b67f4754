package scenarios

import (
	"strconv"

	"github.com/bardo-sim/bardo/agents"
	"github.com/bardo-sim/bardo/record"
)

// The configuration indices of the two arms that the thesis compares.
const (
	Baseline  = 0
	FullBardo = 7
)

// factors are the three systems that the thesis switches on and off, each with
// the arms that have it.
var factors = [...]struct {
	name    string
	on      [FullBardo + 1]bool
	without func(agents.Mechanisms) agents.Mechanisms
}{
	{"mortality", [...]bool{1: true, 4: true, 5: true, 7: true}, agents.Mechanisms.WithoutMortality},
	{"the Daimon", [...]bool{2: true, 4: true, 6: true, 7: true}, agents.Mechanisms.WithoutDaimon},
	{"memory", [...]bool{3: true, 5: true, 6: true, 7: true}, agents.Mechanisms.WithoutMemory},
}

// AsArm switches off what an arm, from Baseline to FullBardo, lacks.
func (c Config) AsArm(index int) Config {
	c.MortalConfig = armMechanisms(c.MortalConfig, index)
	return c
}

func (c Config) factorialArm(index int) Variant {
	return c.AsArm(index).Variant(record.Arm(strconv.Itoa(index)))
}

func (c Config) factorialArms() (arms []Variant) {
	for index := Baseline; index <= FullBardo; index++ {
		arms = append(arms, c.factorialArm(index))
	}
	arms[FullBardo].baldwinTrials = true
	return arms
}

// armMechanisms takes from Full Bardo's mechanisms those that an arm lacks.
func armMechanisms(full agents.Mechanisms, arm int) agents.Mechanisms {
	for _, f := range factors {
		if !f.on[arm] {
			full = f.without(full)
		}
	}
	return full
}
