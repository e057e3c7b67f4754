package agents

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

func TestAnOutlineIsThePartOfTheTraceThatATimelineNeeds(t *testing.T) {
	m, setup := synthetic(t, "shifting", 0, 4), shortLived().sized(3, 3)
	var want, got []record.Event
	traced := simulate(t, m, setup, Output{Trace: func(e record.Event) {
		if slices.Contains([]string{"phase", "sleep", "death", "closure"}, e.Kind) && !strings.HasPrefix(e.GolemID, "c2-s2") {
			if e.Detail, _, _ = strings.Cut(e.Detail, " "); e.Kind != "phase" {
				e.Detail = ""
			}
			want = append(want, e)
		}
	}})
	outlined := simulate(t, m, setup, Output{Outline: func(events []record.Event) { got = events }})
	require.NotEmpty(t, want)
	byGolem := func(a, b record.Event) int { return strings.Compare(a.GolemID, b.GolemID) }
	slices.SortStableFunc(want, byGolem)
	slices.SortStableFunc(got, byGolem)
	assert.Equal(t, want, got)
	assert.Equal(t, traced.Digest, outlined.Digest)
}
