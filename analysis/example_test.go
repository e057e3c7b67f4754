package analysis_test

import (
	"fmt"
	"log"

	"github.com/bardo-sim/bardo/analysis"
)

// The extra hours that ten patients slept on each of two drugs (Student, 1908).
func ExamplePairedT() {
	second := []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}
	first := []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0}
	test, err := analysis.PairedT(second, first)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f hours, %.2f, p = %.4f\n", test.Mean, *test.CI95, *test.P)
	// Output: 1.58 hours, [0.70 2.46], p = 0.0028
}

func ExampleSampleSize() {
	fmt.Println(analysis.SampleSize(analysis.Paired, 0.5, 0.05, 0.8))
	// Output: 34 <nil>
}
