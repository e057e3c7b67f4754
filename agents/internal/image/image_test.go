package image_test

import (
	"bytes"
	"fmt"
	"math"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bardo-sim/bardo/agents/internal/image"
)

type atlas struct{ heights []float64 }

type walker struct {
	name   string
	steps  [4]int32
	recent []int32
	pace   *int32
	friend *walker
	guide  fmt.Stringer
	at     *float64
	ahead  []float64
}

func (w *walker) String() string { return w.name }

type party struct {
	walkers     []walker
	leader      *walker
	none, empty []byte
	token       *struct{}
	notes       [2]string
	zero        float64
}

func newParty(a *atlas) *party {
	p := &party{walkers: make([]walker, 2, 3), none: nil, empty: []byte{}, token: &struct{}{}, notes: [2]string{"", "é"}, zero: math.Copysign(0, -1)}
	for i := range p.walkers {
		w := &p.walkers[i]
		*w = walker{name: fmt.Sprint("w", i), steps: [4]int32{1, 2, 3, 4}, friend: &p.walkers[1-i], guide: &p.walkers[0], at: &a.heights[i], ahead: a.heights[1:2]}
		w.recent, w.pace = w.steps[1:3], &w.steps[2]
	}
	p.leader = &p.walkers[1]
	return p
}

func saved[T any](t *testing.T, root *T, a *atlas) []byte {
	t.Helper()
	var stream bytes.Buffer
	require.NoError(t, image.Save(t.Context(), &stream, root, a))
	return stream.Bytes()
}

func TestALoadedValueIsEqualAndSharesWhatTheSavedOneDid(t *testing.T) {
	old, now := &atlas{[]float64{5, 6, 7}}, &atlas{[]float64{5, 6, 7}}
	original := newParty(old)
	p, err := image.Load[party](bytes.NewReader(saved(t, original, old)), now)
	require.NoError(t, err)
	runtime.GC()
	require.Equal(t, original, p)
	assert.True(t, math.Signbit(p.zero))
	assert.Equal(t, 3, cap(p.walkers))

	w := &p.walkers[1]
	assert.NotSame(t, original.leader, w)
	assert.Same(t, w, p.leader)
	assert.Same(t, w, w.friend.friend)
	assert.Same(t, w.friend, w.guide)
	assert.Same(t, &w.steps[2], w.pace)
	assert.Same(t, &w.steps[3], &w.recent[:3][2])
	assert.Same(t, &now.heights[1], w.at)
	assert.Same(t, &now.heights[1], &w.ahead[0])
}

func TestWhatIsSharedIsNotCopied(t *testing.T) {
	a := &atlas{make([]float64, 100_000)}
	assert.Less(t, len(saved(t, newParty(a), a)), 1000)
}

type awkward struct {
	table     map[int]int
	callbacks []func()
	anything  any
	left      []int
	right     []int
}

func TestWhatCannotBeCarriedIsNamed(t *testing.T) {
	assert.Equal(t, []string{"image_test.walker.guide"}, image.Uncertain[party]())
	assert.Equal(t, []string{"image_test.awkward.table", "image_test.awkward.callbacks", "image_test.awkward.anything"}, image.Uncertain[awkward]())

	row := make([]int, 4)
	for want, root := range map[string]awkward{
		"awkward.table holds a map[int]int":           {table: map[int]int{}},
		"holds a func()":                              {callbacks: []func(){func() {}}},
		"awkward.anything holds a int":                {anything: 1},
		"awkward.anything holds a *image_test.walker": {anything: &walker{}},
		"overlap": {left: row[:3:3], right: row[2:]},
	} {
		assert.ErrorContains(t, image.Save(t.Context(), new(bytes.Buffer), &root, &atlas{}), want)
	}
}

func TestAnImageOfOtherTypesOrOtherSharedDataIsRefused(t *testing.T) {
	a := &atlas{[]float64{5, 6, 7}}
	_, err := image.Load[party](bytes.NewReader(saved(t, newParty(a), a)), &atlas{[]float64{5, 6}})
	assert.ErrorContains(t, err, "other shared data")

	var stream []byte
	{
		type point struct{ x, y int }
		stream = saved(t, &point{1, 2}, a)
	}
	type point struct{ y, x int }
	require.Len(t, saved(t, &point{1, 2}, a), len(stream))
	_, err = image.Load[point](bytes.NewReader(stream), a)
	assert.ErrorContains(t, err, "a build that keeps other state")
}

func TestDamageNeverLeavesAStrayPointer(t *testing.T) {
	a := &atlas{[]float64{5, 6, 7}}
	stream := saved(t, newParty(a), a)
	for i := range stream {
		_, err := image.Load[party](bytes.NewReader(stream[:i]), a)
		require.Error(t, err, "cut to %d bytes", i)

		for _, bit := range []byte{1, 2, 8, 64} {
			damaged := bytes.Clone(stream)
			damaged[i] ^= bit
			// Saving walks every reference, and refuses one into the midst of another type.
			if p, err := image.Load[party](bytes.NewReader(damaged), a); err == nil {
				saved(t, p, a)
			}
		}
	}
}
