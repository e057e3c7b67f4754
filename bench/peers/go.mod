module github.com/bardo-sim/bardo/bench/peers

go 1.27.0

require (
	github.com/bardo-sim/bardo v0.0.0
	github.com/sarchlab/akita/v5 v5.7.0
)

replace github.com/bardo-sim/bardo => ../..
