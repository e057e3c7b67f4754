package portable

// Block is some numbers to work on together.
type Block [128]float64

// Exp replaces each x by Exp(x), in under half the time. One exponential is a long chain of
// arithmetic, which keeps a processor waiting; it overlaps the turns of these short loops.
func (b *Block) Exp() {
	var k, r, sum Block
	for i := range b {
		k[i], r[i] = reduce(b[i])
	}
	for i := range b {
		sum[i] = expStart(r[i])
	}
	for i := range b {
		sum[i] = expMiddle(sum[i], r[i])
	}
	for i := range b {
		sum[i] = expEnd(sum[i], r[i])
	}
	for i := range b {
		if k[i] > -1000 && k[i] < 1000 {
			b[i] = float64(sum[i] * twoTo(int(k[i])))
		} else {
			b[i] = Exp(b[i])
		}
	}
}

// Log replaces each x, which must be positive and finite, by Log(x).
func (b *Block) Log() {
	var k, sum Block
	for i := range b {
		k[i], b[i] = splitLog(b[i])
	}
	for i := range b {
		sum[i] = logStart(b[i])
	}
	for i := range b {
		b[i] = logEnd(sum[i], k[i], b[i])
	}
}
