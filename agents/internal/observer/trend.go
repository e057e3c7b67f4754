package observer

// Trend holds the latest values of a series.
type Trend struct {
	values []float64
}

// NewTrend returns a trend over the given number of values.
func NewTrend(length int) Trend { return Trend{make([]float64, 0, length)} }

// Add takes in the next value.
func (t *Trend) Add(x float64) {
	if len(t.values) == cap(t.values) {
		t.values = t.values[:copy(t.values, t.values[1:])]
	}
	t.values = append(t.values, x)
}

// Slope is the least-squares change from one value to the next. It needs two values.
func (t *Trend) Slope() (slope float64, known bool) {
	n := float64(len(t.values))
	for i, x := range t.values {
		slope += float64(x * (float64(2*i) - (n - 1)))
	}
	return 6 * slope / (n * (float64(n*n) - 1)), n >= 2
}
