package language

import (
	"encoding/json"
	"math"
	"strings"
	"unicode"

	"github.com/bardo-sim/bardo/record"
)

// maxReplyBytes is the longest reply that is read, and the most of a longer one that is recorded.
const maxReplyBytes = 16 << 10

// form is the shape of the reply to one purpose.
type form struct {
	// example is for a server that ignores the schema.
	example, schema string
	parse           func(reply []byte) (answer record.Answer, valid bool)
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

// object is the schema of an object that has exactly the given properties, all of one schema.
func object(each string, names ...string) string {
	return `{"type": "object", "additionalProperties": false, "required": ["` + strings.Join(names, `", "`) +
		`"], "properties": {"` + strings.Join(names, `": `+each+`, "`) + `": ` + each + `}}`
}

// oneLine keeps a model's words from starting lines of their own, or steering a terminal.
func oneLine(texts ...*string) {
	for _, text := range texts {
		*text = strings.Join(strings.FieldsFunc(*text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	}
}

const text = `{"type": "string"}`

var forms = map[record.Purpose]form{
	record.Dreaming: {
		`{"hypotheses": [{"rule": "when … then …", "rationale": "one sentence"}]}`,
		object(`{"type": "array", "items": `+object(text, "rule", "rationale")+`}`, "hypotheses"),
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
		`{"pleasure": 0, "arousal": 0, "dominance": 0}, with each number from -1 to 1`,
		object(`{"type": "number", "minimum": -1, "maximum": 1}`, "pleasure", "arousal", "dominance"),
		func(reply []byte) (record.Answer, bool) {
			// An axis that the reply leaves out stays out of range.
			f := record.Feeling{Pleasure: 2, Arousal: 2, Dominance: 2}
			err := json.Unmarshal(reply, &f)
			return record.Answer{Feeling: &f}, err == nil && max(math.Abs(f.Pleasure), math.Abs(f.Arousal), math.Abs(f.Dominance)) <= 1
		},
	},
	record.Reviewing: {
		`{"whatWorked": "…", "whatFailed": "…", "hindsight": "…"}`,
		object(text, "whatWorked", "whatFailed", "hindsight"),
		func(reply []byte) (record.Answer, bool) {
			var n record.Narrative
			err := json.Unmarshal(reply, &n)
			oneLine(&n.WhatWorked, &n.WhatFailed, &n.Hindsight)
			return record.Answer{Narrative: &n}, err == nil && n.WhatWorked != "" && n.WhatFailed != "" && n.Hindsight != ""
		},
	},
}
