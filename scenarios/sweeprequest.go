package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/internal/base/schema"
)

// SweepRequest is a sweep as flags or a file's sweep block ask for it.
type SweepRequest struct {
	Vary []Varied
	// Samples is the size of a Latin hypercube, or 0 for the whole grid.
	Samples int
	// Arms are configuration indices. With none, the arm is Full Bardo.
	Arms []int
}

// SweepRequest returns the sweep block of the configuration's file, if it had one.
func (c Config) SweepRequest() SweepRequest {
	if c.request == nil {
		return SweepRequest{}
	}
	return SweepRequest{slices.Clone(c.request.Vary), c.request.Samples, slices.Clone(c.request.Arms)}
}

// ParseArms reads names of arms: full, baseline, 0 to 7, or thesis for all eight.
func ParseArms(names ...string) (arms []int, _ error) {
	for _, name := range names {
		name = strings.TrimSpace(name)
		switch index, err := strconv.Atoi(name); {
		case name == "full":
			arms = append(arms, FullBardo)
		case name == "baseline":
			arms = append(arms, Baseline)
		case name == "thesis" || name == "all":
			for index := range FullBardo + 1 {
				arms = append(arms, index)
			}
		case err == nil && index >= Baseline && index <= FullBardo:
			arms = append(arms, index)
		default:
			return nil, fmt.Errorf("there is no arm %.40q: choose full, baseline, a number from 0 to 7, or thesis for all eight", name)
		}
	}
	return arms, nil
}

func readSweepRequest(block schema.Loose) (*SweepRequest, error) {
	entries, ok := block.Entries()
	if !ok {
		return nil, fmt.Errorf("%s: sweep must be a block with the keys vary, samples and arms", block.Origin())
	}
	request := &SweepRequest{}
	for _, entry := range entries {
		if entry.Name() == "vary" {
			if err := request.readVaried(entry, ""); err != nil {
				return nil, err
			}
		} else if err := request.readOption(entry); err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Origin(), err)
		}
	}
	return request, nil
}

func (r *SweepRequest) readOption(entry schema.Loose) error {
	items, err := itemsOf(entry)
	if err = cmp.Or(schema.OneOf("a key under sweep", entry.Name(), []string{"vary", "samples", "arms"}), err); err != nil {
		return err
	}
	if entry.Name() == "arms" {
		r.Arms, err = ParseArms(items...)
	} else if r.Samples, err = strconv.Atoi(strings.Join(items, ",")); err != nil {
		err = errors.New("sweep.samples must be a whole number")
	}
	return err
}

// readVaried takes keys with dots in them, and keys nested as in the rest of the file.
func (r *SweepRequest) readVaried(block schema.Loose, prefix string) error {
	entries, ok := block.Entries()
	if !ok {
		return fmt.Errorf("%s: %s must be lines of KEY: [V1, V2]", block.Origin(), block.Name())
	}
	for _, entry := range entries {
		key := prefix + entry.Name()
		if len(r.Vary) > maxAxes {
			return fmt.Errorf("%s: a sweep may vary %d keys", entry.Origin(), maxAxes)
		}
		if inner, nested := entry.Entries(); nested && len(inner) > 0 {
			if err := r.readVaried(entry, key+"."); err != nil {
				return err
			}
			continue
		}
		items, err := itemsOf(entry)
		if err != nil {
			return fmt.Errorf("%s: %s: %w", entry.Origin(), key, err)
		}
		r.Vary = append(r.Vary, Varied{key, items, entry.Origin()})
	}
	return nil
}

// itemsOf reads a YAML list, or text with commas as a flag would have it.
func itemsOf(value schema.Loose) (items []string, err error) {
	list, ok := value.Items()
	if !ok {
		text, err := value.Text()
		if err != nil {
			return nil, err
		}
		return SplitValues(text)
	}
	for _, item := range list {
		text, err := item.Text()
		if err != nil {
			return nil, err
		}
		items = append(items, text)
	}
	return items, nil
}
