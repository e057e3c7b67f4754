package montecarlo

import (
	"fmt"

	"github.com/bardo-sim/bardo/agents"
)

// Config says how a run is disturbed.
type Config struct {
	Iterations int `json:"iterations"`
	agents.Faults
	ClosedLoop bool `json:"closedLoop"`
}

// ClosedLoopIterations is the usual number where each is a whole simulation.
const ClosedLoopIterations = 200

const (
	maxIterations  = 1_000_000
	maxSlippageBps = 5000
)

// DefaultConfig has every fault on. Its mean slippage doubles the fee of a 0.05% pool.
func DefaultConfig() Config {
	return Config{
		Iterations: 10_000,
		Faults:     agents.Faults{Seed: 1, SkipProbability: 0.05, MaxSlippageBps: 10, RandomizeOrder: true, PerturbGas: true},
	}
}

// Validate refuses a value that is out of range, by the name of its flag.
func (c Config) Validate() error {
	switch {
	case c.Iterations < 1 || c.Iterations > maxIterations:
		return fmt.Errorf("--iterations is %d, and must be from 1 to %d", c.Iterations, maxIterations)
	case !(c.SkipProbability >= 0 && c.SkipProbability <= 1):
		return fmt.Errorf("--skip-probability is %g, and must be from 0 to 1, such as 0.05 for 5%%", c.SkipProbability)
	case !(c.MaxSlippageBps >= 0 && c.MaxSlippageBps <= maxSlippageBps):
		return fmt.Errorf("--max-slippage-bps is %g, and must be from 0 to %d", c.MaxSlippageBps, maxSlippageBps)
	}
	return nil
}

func (c Config) faultless() bool { return c.Faults == agents.Faults{Seed: c.Seed} }
