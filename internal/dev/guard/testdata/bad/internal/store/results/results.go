// Package results may use files, maps and any arithmetic.
package results

import (
	"math"
	"os"

	_ "example.com/bad/cli" // breaks: imports
	_ "example.com/bad/clocks"
)

func Save(files map[string]float64) {
	for name, x := range files {
		os.WriteFile(name, []byte{byte(math.Exp(x)*x + 1)}, 0o644)
	}
}
