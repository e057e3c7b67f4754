package crew

import (
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachItemOfEachRoundIsDoneOnce(t *testing.T) {
	for _, members := range []int{0, 1, 2, 7} {
		done, items := make([]int, 200), []int{}
		c := Start(members, func(item int) { done[item]++ })
		for size := range done {
			clear(done)
			c.Do(items)
			require.Equal(t, slices.Concat(slices.Repeat([]int{1}, size), make([]int, len(done)-size)), done)
			items = append(items, size)
		}
		c.Stop()
	}
}

func TestAPanicReachesTheCallerWhoeverRaisesIt(t *testing.T) {
	for failing := range 2 {
		var both sync.WaitGroup
		both.Add(2)
		c := Start(2, func(item int) {
			both.Done()
			if both.Wait(); item == failing {
				panic("no good")
			}
		})
		assert.Panics(t, func() { c.Do([]int{0, 1}) })
		c.Stop()
	}
}
