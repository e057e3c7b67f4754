package biography

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bardo-sim/bardo/agents/internal/tally"
	"github.com/bardo-sim/bardo/clocks"
)

func TestAvoidingAParentsDeath(t *testing.T) {
	parent := fate{clocks.Senescent, 1000}
	for name, c := range map[string]struct {
		life Life
		want *bool
	}{
		"outlives it":               {Life{parent: parent, age: 1001, Death: clocks.Senescent}, new(true)},
		"dies sooner the same way":  {Life{parent: parent, age: 900, Death: clocks.GraceExpired}, new(false)},
		"dies sooner another way":   {Life{parent: parent, age: 900, Death: clocks.Impoverished}, nil},
		"is younger at the end":     {Life{parent: parent, age: 900}, nil},
		"follows a death by chance": {Life{parent: fate{clocks.Sudden, 10}, age: 900}, nil},
		"has no parent":             {Life{age: 900}, nil},
	} {
		assert.Equal(t, c.want, tally.Optional(c.life.avoidedParentsDeath()), name)
	}
}
