package market

import "github.com/bardo-sim/bardo/internal/base/portable"

// succession follows which level of a probe comes next: overall, and after a
// short, a medium or a long stay at each level.
type succession struct {
	overall frequency
	after   [High + 1][3]frequency
	level   Level
	stay    int
}

func (s *succession) next() *frequency {
	length := 0
	if s.stay > 8 {
		length = 2
	} else if s.stay > 2 {
		length = 1
	}
	return &s.after[s.level][length]
}

func (s *succession) count(level Level) {
	s.overall.count(level)
	s.next().count(level)
	if level != s.level {
		s.level, s.stay = level, 0
	}
	s.stay++
}

// frequency is how often each level came, in about the last day's worth of cases.
type frequency struct {
	shares  [High + 1]float32
	counted int
}

func (f *frequency) count(seen Level) {
	f.counted = min(f.counted+1, samplesPerDay)
	var target [High + 1]float64
	target[seen] = 1
	for level := Low; level <= High; level++ {
		f.shares[level] = float32(portable.Toward(float64(f.shares[level]), target[level], 1/float64(f.counted)))
	}
}
