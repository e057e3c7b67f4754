//go:build integration

package gauntlet

import "testing"

func TestSabotageFailsEveryNightlyCheck(t *testing.T) {
	for _, s := range mustLoad(t) {
		if s.Suite == Nightly {
			t.Run(s.Name, func(t *testing.T) { expectSabotageToFail(t, s) })
		}
	}
}
