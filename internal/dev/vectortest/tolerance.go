// Package vectortest compares decoded JSON with the expected values of a
// reference vector. It is for tests only.
package vectortest

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Tolerance admits a number within Abs + Rel × |expected|.
type Tolerance struct{ Abs, Rel float64 }

// Contains checks that got holds every part of want. Its objects may have further keys.
func (tol Tolerance) Contains(t *testing.T, want, got any) { tol.match(t, "", want, got, false) }

// Equal checks that got has the shape and the content of want.
func (tol Tolerance) Equal(t *testing.T, want, got any) { tol.match(t, "", want, got, true) }

func (tol Tolerance) match(t *testing.T, path string, want, got any, sameKeys bool) {
	require.IsType(t, want, got, path)
	switch want := want.(type) {
	case map[string]any:
		if sameKeys {
			require.Len(t, got, len(want), path)
		}
		for key, value := range want {
			require.Contains(t, got, key, path)
			tol.match(t, path+"."+key, value, got.(map[string]any)[key], sameKeys)
		}
	case []any:
		require.Len(t, got, len(want), path)
		for i, value := range want {
			tol.match(t, path+"[]", value, got.([]any)[i], sameKeys)
		}
	case float64:
		assert.InDelta(t, want, got, tol.Abs+tol.Rel*math.Abs(want), path)
	default:
		assert.Equal(t, want, got, path)
	}
}
