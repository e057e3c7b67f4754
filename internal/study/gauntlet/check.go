package gauntlet

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Check is one claim about a figure of a scenario's runs.
type Check struct {
	text       string
	quantifier quantifier
	figure     figure
	relation   relation
	// bound is a number or, if the check is paired, a multiplier on the contrast's figure.
	bound  float64
	paired bool
}

// quantifier says of what a relation must hold.
type quantifier string

const (
	inEveryRun quantifier = "every"
	ofTheMean  quantifier = "mean"
	// clearly is of the mean's whole 95% interval, and notClearly is its denial.
	clearly    quantifier = "clearly"
	notClearly quantifier = "not clearly"
)

type relation string

// holds reports whether a figure that exceeds its bound by excess stands in the relation.
func (r relation) holds(excess float64) bool {
	switch {
	case excess < 0:
		return r[0] == '<'
	case excess > 0:
		return r[0] == '>'
	}
	return strings.HasSuffix(string(r), "=")
}

// MarshalText writes the check as a scenario has it.
func (c Check) MarshalText() ([]byte, error) { return []byte(c.text), nil }

func (c Check) String() string { return c.text }

var checkForm = regexp.MustCompile(`^(every|mean|clearly|not clearly) ([\w.]+)(?: ?/ ?([\w.]+))? ?(<=|>=|<|>|=) ?(?:(?:(\S+) ?\* ?)?(contrast)|(\S+))$`)

func parseCheck(text string) (Check, error) {
	c := Check{text: strings.Join(strings.Fields(text), " "), bound: 1}
	parts := checkForm.FindStringSubmatch(c.text)
	if parts == nil {
		return c, fmt.Errorf("cannot read the check %.80q. Write every, mean, clearly or not clearly; a figure or A / B; "+
			"one of < <= = >= >; and a number, contrast or N * contrast, as in: mean trades / golemDays >= 1", c.text)
	}
	c.quantifier, c.relation, c.paired = quantifier(parts[1]), relation(parts[4]), parts[6] != ""
	if c.relation == "=" && (c.quantifier == clearly || c.quantifier == notClearly) {
		return c, errors.New("an interval cannot show that a figure equals its bound; check that it is clearly above one number and clearly below another")
	}
	var err error
	if c.figure, err = figureNamed(parts[2]); err != nil {
		return c, err
	}
	if parts[3] != "" {
		divisor, err := figureNamed(parts[3])
		if err != nil {
			return c, err
		}
		c.figure = c.figure.over(divisor)
	}
	if number := parts[5] + parts[7]; number != "" {
		if c.bound, err = strconv.ParseFloat(number, 64); err != nil || !(math.Abs(c.bound) <= maxBound) {
			return c, fmt.Errorf("the bound is %.40q, and must be contrast or a number such as 0.25, of at most %g in size", number, maxBound)
		}
	}
	return c, nil
}

// maxBound keeps a multiple of any figure, and its square, finite.
const maxBound = 1e15

func figureNamed(name string) (figure, error) {
	if f, ok := figures[name]; ok {
		return f, nil
	}
	distance := func(known string) int {
		return min(levenshtein.ComputeDistance(name, known), 1+levenshtein.ComputeDistance("final."+name, known))
	}
	nearest := slices.MinFunc(FigureNames(), func(a, b string) int { return distance(a) - distance(b) })
	return nil, fmt.Errorf("there is no figure %.40q; the nearest is %s, and 'bardo gauntlet --figures' lists them all", name, nearest)
}
