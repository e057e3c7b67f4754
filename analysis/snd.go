package analysis

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
)

// SND returns the system neural diversity of two or more agents: the total
// variation ½Σ|p − q| between two agents' action distributions, averaged over
// states and over pairs. It is 0 if all behave alike, however randomly, and 1 if
// no two ever choose the same action. For two agents it is their distance.
//
// policies[agent][state][action] is a probability or a count; each state's are
// divided by their sum, which must be positive. All agents must list the same
// states, one or more, and the same actions in each.
func SND(policies [][][]float64) (float64, error) {
	if err := checkPolicies(policies); err != nil {
		return 0, err
	}
	total, terms := 0.0, 0
	for i, a := range policies {
		for _, b := range policies[:i] {
			for state := range a {
				total += totalVariation(a[state], b[state])
				terms++
			}
		}
	}
	return total / float64(terms), nil
}

func checkPolicies(policies [][][]float64) error {
	switch {
	case len(policies) < 2:
		return errors.New("fewer than two agents")
	case len(policies[0]) == 0:
		return errors.New("no states")
	}
	for _, policy := range policies {
		if len(policy) != len(policies[0]) {
			return errors.New("agents differ in their number of states")
		}
		for state, weights := range policy {
			switch sum := sumInOrder(weights); {
			case len(weights) != len(policies[0][state]):
				return errors.New("agents differ in their number of actions")
			case !finite(sum):
				return errNotFinite
			case sum <= 0 || floats.Min(weights) < 0:
				return errors.New("a state's weights are all 0, or one is negative")
			}
		}
	}
	return nil
}

func totalVariation(p, q []float64) (distance float64) {
	sumP, sumQ := sumInOrder(p), sumInOrder(q)
	for i := range p {
		distance += math.Abs(p[i]/sumP-q[i]/sumQ) / 2
	}
	return min(distance, 1)
}
