package language

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/bardo-sim/bardo/grimoire"
	"github.com/bardo-sim/bardo/market"
	"github.com/bardo-sim/bardo/record"
)

// maxReplyBytes is the longest reply that is read, and the most of a longer one that is recorded.
const maxReplyBytes = 16 << 10

// form is the shape of the reply to one purpose.
type form struct {
	// example is for a server that ignores the schema. It holds no values, since a small model copies them.
	example string
	schema  func(prompt string) string
	parse   func(reply []byte) (answer record.Answer, valid bool)
}

const persona = `You are a trading agent. You hold cash, one volatile asset, or liquidity in a pool of the two, and never sell short.
A tick is 40 seconds. You sense probes, each low, middle or high against the last day. Over ten minutes: momentum (the return), ` +
	`volatility, yield (the pool's fee income), gas and liquidity. Over longer: trend (an hour's return), drift (six hours'), ` +
	`stretch (the price against its recent average) and turbulence (four hours' volatility). About yourself: position (low is ` +
	`losing, middle is none) and credit (your equity since birth).
An exit guard keeps you out, a size guard halves a position, a gas ceiling guard delays trades, and a range guard widens liquidity.
Use only what you are told. Reply with one JSON object and nothing else, in this shape: `

func (f form) instructions() string { return persona + f.example }

func (f form) read(reply string) record.Answer {
	// A model that is not held to the schema often fences its JSON as code.
	reply = strings.TrimPrefix(strings.Trim(strings.TrimSpace(reply), "`"), "json")
	if answer, valid := f.parse([]byte(reply)); valid {
		return answer
	}
	return record.Answer{Flaw: record.Malformed}
}

// A property has a name and a schema.
type property struct{ name, schema string }

// object is the schema of an object that has exactly the given properties, in that order.
func object(properties ...property) string {
	var names, schemas []string
	for _, p := range properties {
		names, schemas = append(names, strconv.Quote(p.name)), append(schemas, strconv.Quote(p.name)+": "+p.schema)
	}
	return `{"type": "object", "additionalProperties": false, "required": [` + strings.Join(names, ", ") + `], "properties": {` + strings.Join(schemas, ", ") + `}}`
}

// rulePattern matches every rule, and nothing else but those that name a probe twice.
func rulePattern() string {
	var probes, conclusions []string
	for probe := range market.Probe(market.Probes) {
		probes = append(probes, probe.String())
	}
	for _, claim := range grimoire.Conclusions() {
		_, conclusion, _ := strings.Cut(claim.String(), " then ")
		conclusions = append(conclusions, conclusion)
	}
	condition := "(" + strings.Join(probes, "|") + ") (low|middle|high)"
	return fmt.Sprintf("^when %s( and %[1]s){0,%d} then (%s)$", condition, grimoire.MaxConditions-1, strings.Join(conclusions, "|"))
}

// oneLine keeps a model's words from starting lines of their own, or steering a terminal.
func oneLine(texts ...*string) {
	for _, text := range texts {
		*text = strings.Join(strings.FieldsFunc(*text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	}
}

const (
	text     = `{"type": "string"}`
	sentence = `{"type": "string", "maxLength": 200}`
	axis     = `{"type": "number", "minimum": -1, "maximum": 1}`
)

var hypothesis = object(property{"rule", `{"type": "string", "pattern": "` + rulePattern() + `"}`}, property{"rationale", sentence})

// wanted finds the number of rules that a dream's prompt ends by asking for.
var wanted = regexp.MustCompile(`at most (\d+)\.\s*$`)

// dreamSchema bounds every part. Left to itself a small model runs on until it is cut off, and its whole reply is lost.
func dreamSchema(prompt string) string {
	bound := ""
	if found := wanted.FindStringSubmatch(prompt); found != nil {
		bound = `"maxItems": ` + found[1] + ", "
	}
	return object(property{"hypotheses", `{"type": "array", ` + bound + `"items": ` + hypothesis + `}`})
}

var forms = map[record.Purpose]form{
	record.Dreaming: {
		`{"hypotheses": [{"rule": "when … then …", "rationale": "…"}]}, with each rationale a short sentence`,
		dreamSchema,
		func(reply []byte) (record.Answer, bool) {
			var dream struct{ Hypotheses []record.Proposal }
			if err := json.Unmarshal(reply, &dream); err != nil || dream.Hypotheses == nil {
				return record.Answer{}, false
			}
			if len(dream.Hypotheses) == 0 {
				return record.Answer{Flaw: record.Empty}, true
			}
			for i := range dream.Hypotheses {
				oneLine(&dream.Hypotheses[i].Rationale)
			}
			return record.Answer{Proposals: dream.Hypotheses}, true
		},
	},
	record.Appraising: {
		`{"pleasure": …, "arousal": …, "dominance": …}, with each a number from -1 to 1`,
		func(string) string {
			return object(property{"pleasure", axis}, property{"arousal", axis}, property{"dominance", axis})
		},
		func(reply []byte) (record.Answer, bool) {
			// An axis that the reply leaves out stays out of range.
			f := record.Feeling{Pleasure: 2, Arousal: 2, Dominance: 2}
			err := json.Unmarshal(reply, &f)
			return record.Answer{Feeling: &f}, err == nil && max(math.Abs(f.Pleasure), math.Abs(f.Arousal), math.Abs(f.Dominance)) <= 1
		},
	},
	record.Reviewing: {
		`{"whatWorked": "…", "whatFailed": "…", "hindsight": "…"}`,
		func(string) string {
			return object(property{"whatWorked", text}, property{"whatFailed", text}, property{"hindsight", text})
		},
		func(reply []byte) (record.Answer, bool) {
			var n record.Narrative
			err := json.Unmarshal(reply, &n)
			oneLine(&n.WhatWorked, &n.WhatFailed, &n.Hindsight)
			return record.Answer{Narrative: &n}, err == nil && n.WhatWorked != "" && n.WhatFailed != "" && n.Hindsight != ""
		},
	},
}
