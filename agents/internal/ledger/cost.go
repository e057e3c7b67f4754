package ledger

import (
	"reflect"
	"unsafe"

	"github.com/bardo-sim/bardo/record"
)

// Cost is a purpose that money is spent on: the place of a field in record.Costs, which is the one list of them.
type Cost uint8

// The purposes that model version 1 has. Those before Upkeep are the costs of trading.
const (
	PoolFee Cost = iota
	Impact
	Gas
	Sandwich
	Upkeep
	Inference
	Appraisal
	Memory
	Lethe
	Bloodstain
	Dream
	Phage
	Replicant
	Review
	Death
	Birth

	costs = Cost(unsafe.Sizeof(record.Costs{}) / unsafe.Sizeof(float64(0)))
)

// CostOf returns the purpose of a field that has been added at the end of record.Costs.
func CostOf(field string) Cost {
	f, found := reflect.TypeFor[record.Costs]().FieldByName(field)
	if !found {
		panic("ledger: record.Costs has no field " + field)
	}
	return Cost(f.Index[0])
}

// Costs lists the spending.
func (s *Statement) Costs() (c record.Costs) {
	fields := reflect.ValueOf(&c).Elem()
	for cost, amount := range s.spent {
		fields.Field(cost).SetFloat(amount.USDC())
	}
	return c
}
