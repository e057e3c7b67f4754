package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/internal/base/schema"
	"github.com/bardo-sim/bardo/record"
)

const (
	usualTrials = 48
	// A mind's parameter is tried from its value over mindSpread to its value times that.
	mindSpread = 4
)

// The usual space is how much the built-in mind thinks, dreams, risks and forgets, and how a mortal with any mind lives and dies.
var (
	thinkingSpace = [][2]string{
		{"model.heartbeat.tier2Surprise", "1.4..4:log"},
		{"model.dreams.minGapTicks", "250..16000:log"},
		{"model.traits.risk", "0.75..4:log"},
		{"model.traits.stepFloor", "0.0002..0.02:log"},
		{"model.evidence.priorOdds", "0.002..0.05:log"},
		{"model.phases.vigilance", "0..1"},
		{"model.phases.demurrage", "0.1..10:log"},
		{"model.memory.inheritance", "0.5..1"},
	}
	dyingSpace = [][2]string{
		{"model.clocks.stakeShare", "0.01..0.3:log"},
		{"model.clocks.hayflickTicks", "10000..100000:log"},
	}
	// A phase does not limit the orders of a user's mind.
	fadingSpace = [][2]string{
		{"model.phases.thanatosShare", "0..1"},
		{"model.phases.conservation.opens", "false,true"},
	}
)

// SearchRequest is a search as flags or a file's tune block ask for it. A count that is 0 is left to its default.
type SearchRequest struct {
	// Vary is nil for the usual space.
	Vary, Across           []Varied
	Arms                   []int
	Trials, Holdout, Folds int
}

// SearchRequest returns the tune block of the configuration's file, if it had one.
func (c Config) SearchRequest() (r SearchRequest) {
	if c.search != nil {
		r = *c.search
		r.Vary, r.Across = slices.Clone(r.Vary), slices.Clone(r.Across)
	}
	return r
}

func readSearchRequest(block schema.Loose) (*SearchRequest, error) {
	keys := []string{"vary", "across", "arms", "trials", "holdout", "folds"}
	entries, ok := block.Entries()
	if !ok {
		return nil, fmt.Errorf("%s: tune must be a block with the keys %s", block.Origin(), strings.Join(keys, ", "))
	}
	r := &SearchRequest{}
	for _, entry := range entries {
		if list := map[string]*[]Varied{"vary": &r.Vary, "across": &r.Across}[entry.Name()]; list != nil {
			read := SweepRequest{Vary: []Varied{}}
			if err := read.readVaried(entry, ""); err != nil {
				return nil, err
			}
			*list = read.Vary
			continue
		}
		items, err := itemsOf(entry)
		switch count := map[string]*int{"trials": &r.Trials, "holdout": &r.Holdout, "folds": &r.Folds}[entry.Name()]; {
		case count != nil:
			if *count, _ = strconv.Atoi(strings.Join(items, ",")); *count < 1 {
				err = fmt.Errorf("tune.%s must be a whole number from 1", entry.Name())
			}
		case err == nil:
			r.Arms, err = ParseArms(items...)
		}
		if err = cmp.Or(schema.OneOf("a key under tune", entry.Name(), keys), err); err != nil {
			return nil, fmt.Errorf("%s: %w", entry.Origin(), err)
		}
	}
	return r, nil
}

// Search checks a request for a search around the configuration. Tune completes the design.
func (c Config) Search(r SearchRequest) (d thesis.SearchDesign, err error) {
	d = thesis.SearchDesign{Trials: cmp.Or(r.Trials, usualTrials), Holdout: r.Holdout, Folds: r.Folds}
	if c.origins["repetitions"] != "" {
		d.Repetitions = c.Repetitions
	}
	if len(r.Arms) == 0 {
		r.Arms = []int{immortalTwin, FullBardo}
	}
	for _, index := range slices.Compact(slices.Sorted(slices.Values(r.Arms))) {
		d.Arms = append(d.Arms, record.Arm(strconv.Itoa(index)))
	}
	if r.Vary == nil {
		r.Vary = c.usualSpace()
	}
	if len(r.Vary) == 0 {
		return d, errors.New("the space is empty, so there is nothing to tune: give --vary KEY=VALUES, or leave out vary for the usual space")
	}
	c.origins = maps.Clone(c.origins)
	for _, v := range r.Vary {
		if err := c.mayChoose(v); err != nil {
			return d, err
		}
		// Unlike a sweep's, the key may also be set: that is its usual value.
		delete(c.origins, respell(v.Key))
	}
	if len(r.Across) > 0 {
		grid, err := c.Space(SweepRequest{Vary: r.Across})
		if err != nil {
			return d, err
		}
		d.Across, d.Fixed = grid.Axes, grid.Fixed
	}
	space, err := c.Space(SweepRequest{Vary: r.Vary, Samples: usualTrials})
	d.Axes = space.Axes
	return d, err
}

// usualSpace leaves out a key that a flag holds still.
func (c Config) usualSpace() (space []Varied) {
	keys := slices.Concat(thinkingSpace, dyingSpace, fadingSpace)
	if c.Mind != nil {
		keys = c.Mind.space()
	}
	for _, key := range keys {
		if !strings.HasPrefix(c.origins[key[0]], "--") {
			space = append(space, Varied{key[0], strings.Split(key[1], ","), "the usual space"})
		}
	}
	return space
}

// space leaves out a parameter that is not above 0, since that tells nothing of its scale.
func (m *Mind) space() (keys [][2]string) {
	for _, name := range slices.Sorted(maps.Keys(m.Params)) {
		if x := m.Params[name]; x > 0 {
			keys = append(keys, [2]string{"mind.params." + name, fmt.Sprintf("%g..%g:log", x/mindSpread, x*mindSpread)})
		}
	}
	if m.Clocks {
		keys = append(keys, dyingSpace...)
	}
	return keys
}

// mayChoose keeps a search to what is a Golem's own choice. Config.Space refuses a key that there is not.
func (c Config) mayChoose(v Varied) error {
	path, what := respell(v.Key), ""
	key, known := schema.Find(&c, path)
	switch block, _, _ := strings.Cut(path, "."); {
	case !known:
		return nil
	case block == "market" || block == "tape" || block == "sharedPool":
		what = "its market"
	case strings.HasPrefix(path, "model.costs"):
		what = "its prices"
	case !slices.Contains([]string{"model", "mortalConfig", "mind", "strategyTemplate", "playbook", "dreamer"}, block):
		what = "how it is run and measured"
	case key.Block:
		return fmt.Errorf("%s: %s is a block; name the keys in it", v.Origin, path)
	default:
		return nil
	}
	return fmt.Errorf("%s: %s cannot be tuned, since no Golem chooses %s. --across gives each of its values a search of its own", v.Origin, path, what)
}
