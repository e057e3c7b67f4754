package summary

import "io"

// CallForecast estimates what a plan would ask of its language model.
type CallForecast struct {
	Calls int64 `json:"calls"`
	// OverCap would go unasked. WantedByOneRun is the most calls that a run wanted, with those.
	OverCap        int64 `json:"overCap"`
	WantedByOneRun int64 `json:"wantedByOneRun"`
	InputTokens    int64 `json:"inputTokens"`
	// MostOutputTokens has every reply at its limit.
	MostOutputTokens int64 `json:"mostOutputTokens"`
}

// Calls prints the forecast, after the rest of a dry run.
func Calls(w io.Writer, f *CallForecast) error {
	var p page
	p.WriteByte('\n')
	p.wrap("", "", english.Sprintf("The language model would get about %s, with %d tokens of prompts and at most %d of replies. Its time and its "+
		"transcripts are not in the estimates above. One run wants up to %s, and seats differ, so allow more in maxCallsPerRun.",
		Count(f.Calls, "call"), f.InputTokens, f.MostOutputTokens, Count(f.WantedByOneRun, "call")))
	if f.OverCap > 0 {
		p.wrap("", "", english.Sprintf("At the present cap, about %d more would go unasked.", f.OverCap))
	}
	return p.flush(w)
}
