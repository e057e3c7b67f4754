package measure

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/record"
)

func TestAMeasureReadsTheFieldThatItsKeyNames(t *testing.T) {
	for _, m := range All {
		if m.Key != "" {
			var r record.Run
			require.NoError(t, json.Unmarshal(fmt.Appendf(nil, `{%q: 7}`, m.Key), &r.Metrics))
			assert.Equal(t, new(7.0), m.Read(&r), m.Key)
		}
	}
}

func TestEachMeasureHasItsOwnLabelAndIsNeverNaN(t *testing.T) {
	seen := map[string]bool{}
	for _, m := range All {
		assert.False(t, seen[m.Label], m.Label)
		seen[m.Label] = true
		if x := m.Read(&record.Run{}); x != nil {
			assert.Zero(t, *x, m.Label)
		}
	}
}
