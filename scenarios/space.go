package scenarios

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/portable"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/sim"
)

const (
	maxAxes  = 100
	maxCells = 10_000
)

// Space is the cells and arms of a sweep. Make one with Config.Space.
type Space struct {
	Axes []thesis.Axis `json:"axes"`
	// Samples is the size of a Latin hypercube, or 0 for the whole grid.
	Samples int   `json:"samples"`
	Arms    []int `json:"arms"`
	// Fixed lists the keys that would follow a varied one, had they not been set:
	// the budget follows the seats, and the keys under market follow the tape.
	Fixed []string `json:"fixed"`
}

// Space checks a request for a sweep around the configuration.
func (c Config) Space(request SweepRequest) (Space, error) {
	s := Space{Samples: request.Samples, Arms: slices.Compact(slices.Sorted(slices.Values(request.Arms))), Fixed: []string{}}
	switch {
	case len(request.Vary) == 0:
		return s, errors.New("there is nothing to sweep: give --vary KEY=V1,V2, or a file with a sweep block")
	case len(request.Vary) > maxAxes:
		return s, fmt.Errorf("a sweep may vary %d keys, and this one varies %d", maxAxes, len(request.Vary))
	case s.Samples != 0 && (s.Samples < 2 || s.Samples > maxCells):
		return s, sampleSizeError(s.Samples)
	case len(s.Arms) == 0:
		s.Arms = []int{FullBardo}
	}
	for _, v := range request.Vary {
		axis, err := c.axis(v, s.Samples > 0)
		if err != nil {
			return s, err
		}
		if err := c.mayVary(axis, s); err != nil {
			return s, fmt.Errorf("%s: %w", v.Origin, err)
		}
		s.Axes = append(s.Axes, axis)
	}
	if c.BudgetPerGroupUsdc != nil {
		s.Fixed = append(s.Fixed, "budgetPerGroupUsdc")
	}
	if s.varies("tape") {
		set := slices.Collect(maps.Keys(c.origins))
		for _, override := range c.marketOverrides() {
			set = append(set, override.Path)
		}
		set = slices.DeleteFunc(set, func(path string) bool { return !strings.HasPrefix(path, "market.") })
		s.Fixed = append(s.Fixed, slices.Compact(slices.Sorted(slices.Values(set)))...)
	}
	return s, nil
}

func sampleSizeError(n int) error {
	return fmt.Errorf("a sample has 2 to %d cells, and not %d", maxCells, n)
}

func (s Space) varies(key string) bool {
	return slices.ContainsFunc(s.Axes, func(a thesis.Axis) bool { return a.Key == key })
}

func (c Config) mayVary(axis thesis.Axis, earlier Space) error {
	isFile := func(tape string) bool { return !Config{Tape: tape}.Synthetic() }
	for _, other := range earlier.Axes {
		if block, key := min(axis.Key, other.Key), max(axis.Key, other.Key); strings.HasPrefix(key, block+".") {
			return fmt.Errorf("%s is within %s, and one's values could replace the other's; vary only one of them", key, block)
		}
	}
	switch block, _, _ := strings.Cut(axis.Key, "."); {
	case earlier.varies(axis.Key):
		return fmt.Errorf("%s is varied twice; give all its values at once", axis.Key)
	case block == "repetitions":
		return errors.New("every cell has the same repetitions, so that the cells share their luck; set them with --repetitions")
	case block == "modelVersion":
		return errors.New("a result has one version of the model, so modelVersion cannot be varied; run a sweep for each")
	case slices.Contains([]string{"mind", "mind.name", "mind.code"}, axis.Key):
		return fmt.Errorf("a sweep records the code of one mind, so %s cannot be varied; vary keys under mind.params, or use 'bardo compare'", axis.Key)
	case block == "mirageConfig":
		return errors.New("a sweep fetches at most one tape, so mirageConfig cannot be varied")
	case block == "tape" && (isFile(c.Tape) || c.Fetches() || slices.ContainsFunc(axis.Values, isFile)):
		return errors.New("a sweep reads at most one tape file, so tape varies only among synthetic:NAME; vary from and to for periods of one file")
	case block == "market" && (!slices.Contains(plantingKeys, axis.Key) || c.ModelVersion == 1) && (isFile(c.Tape) || c.Fetches()):
		return fmt.Errorf("%s shapes synthetic markets, and the tape is not one", axis.Key)
	case strings.HasPrefix(c.origins[axis.Key], "--"):
		return fmt.Errorf("%s is varied, and also given one value by %s", axis.Key, c.origins[axis.Key])
	}
	return nil
}

// values lists those of each cell.
func (s Space) values(c Config) ([][]string, error) {
	if s.Samples != 0 {
		if s.Samples < 2 || s.Samples > maxCells {
			return nil, sampleSizeError(s.Samples)
		}
		return s.sample(c), nil
	}
	size := 1.0
	for _, axis := range s.Axes {
		size *= float64(len(axis.Values))
	}
	if size < 1 || size > maxCells {
		return nil, fmt.Errorf("the grid has %.7g cells, and the limit is %d. Give fewer values, or draw from them with --samples", size, maxCells)
	}
	cells := [][]string{nil}
	for _, axis := range s.Axes {
		var longer [][]string
		for _, cell := range cells {
			for _, value := range axis.Values {
				longer = append(longer, append(slices.Clip(cell), value))
			}
		}
		cells = longer
	}
	return cells, nil
}

// sample draws a Latin hypercube: each key's range is cut into as many strata as
// there are cells, and each stratum goes to one cell. A key's draws do not depend
// on the other keys.
func (s Space) sample(c Config) [][]string {
	cells := make([][]string, s.Samples)
	for _, axis := range s.Axes {
		stream, strata := sim.Key{Seed: c.Seed}.For("sweep "+axis.Key), make([]int, s.Samples)
		for i := range strata {
			j := stream.IntN(i + 1)
			strata[i], strata[j] = strata[j], i
		}
		key, _ := schema.Find(&c, axis.Key)
		for i, stratum := range strata {
			if axis.Range == nil {
				cells[i] = append(cells[i], axis.Values[stratum*len(axis.Values)/s.Samples])
			} else {
				cells[i] = append(cells[i], along(*axis.Range, (float64(stratum)+stream.Float64())/float64(s.Samples), key.Whole, s.Samples))
			}
		}
	}
	return cells
}

// along returns the value at a share of a range, in few enough digits to type
// again, and in enough to tell the strata apart.
func along(r thesis.Range, share float64, whole bool, strata int) string {
	end := r.High
	if whole {
		end++
	}
	x := portable.Toward(r.Low, end, share)
	if r.Log {
		x = portable.Exp(portable.Toward(portable.Log(r.Low), portable.Log(end), share))
	}
	if whole {
		x = math.Floor(x)
	} else {
		digits := 6
		for step := math.Abs(x) / 1e5; step > (r.High-r.Low)/float64(strata) && digits < 17; step /= 10 {
			digits++
		}
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	}
	return strconv.FormatFloat(portable.Clamp(x, r.Low, r.High), 'f', -1, 64)
}
