package sim

// overflow is a binary heap of the events beyond the wheel, by tick and then
// insertion. container/heap would box each entry, and so allocate.
type overflow[E any] struct {
	entries  []farEvent[E]
	inserted uint64
}

type farEvent[E any] struct {
	at       Tick
	order    uint64
	priority Priority
	event    E
}

func (o *overflow[E]) before(i, j int) bool {
	a, b := &o.entries[i], &o.entries[j]
	return a.at < b.at || a.at == b.at && a.order < b.order
}

func (o *overflow[E]) push(at Tick, priority Priority, event E) {
	o.inserted++
	o.entries = append(o.entries, farEvent[E]{at, o.inserted, priority, event})
	for i := len(o.entries) - 1; i > 0 && o.before(i, (i-1)/2); i = (i - 1) / 2 {
		o.entries[i], o.entries[(i-1)/2] = o.entries[(i-1)/2], o.entries[i]
	}
}

func (o *overflow[E]) pop() farEvent[E] {
	first, last := o.entries[0], len(o.entries)-1
	o.entries[0], o.entries[last] = o.entries[last], farEvent[E]{}
	o.entries = o.entries[:last]
	for i := 0; ; {
		child := 2*i + 1
		if child+1 < last && o.before(child+1, child) {
			child++
		}
		if child >= last || !o.before(child, i) {
			return first
		}
		o.entries[i], o.entries[child] = o.entries[child], o.entries[i]
		i = child
	}
}
