package grimoire

import "maps"

type scores map[string]int

var (
	Calls  int
	totals struct{ byKind [4]int }
)

func Sum(s scores, list []int) (sum int) {
	for _, score := range s { // breaks: maps
		sum += score
	}
	for score := range maps.Values(s) { // breaks: maps
		sum += score
	}
	for _, score := range list {
		sum += score + s["known"] + totals.byKind[0]
	}
	Calls++                 // breaks: globals
	totals.byKind[1] += sum // breaks: globals
	return sum
}

func Any[M ~map[string]int](m M) string {
	for key := range m { // breaks: maps
		return key
	}
	return ""
}
