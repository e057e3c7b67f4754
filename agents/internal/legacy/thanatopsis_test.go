package legacy

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheReserveIsSplitByItsSize(t *testing.T) {
	assert.Equal(t, budget{40_000, 0, 40_000, 0}, newBudget(0.08, 0))
	assert.Equal(t, budget{40_000, 155_000, 105_000, 10}, newBudget(0.30, 1))
	assert.Equal(t, budget{50_000, 1_075_000, 375_000, 256}, newBudget(1.5, 0))
}
