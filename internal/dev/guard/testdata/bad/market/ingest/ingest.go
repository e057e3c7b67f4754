// Package ingest may use files, but its arithmetic must be portable.
package ingest

import (
	"fmt"
	"math"
	"os"
)

func Price(tick, scale, offset float64) float64 {
	fmt.Println(os.Args)
	price := math.Pow(1.0001, tick) // breaks: calls
	return price*scale + offset     // breaks: fusion
}
