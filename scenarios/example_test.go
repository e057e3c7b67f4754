package scenarios_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bardo-sim/bardo/analysis/thesis"
	"github.com/bardo-sim/bardo/scenarios"
)

// The thesis experiment in miniature, on a market with a planted edge.
func Example() {
	config := scenarios.DefaultConfig()
	config.Tape, config.DurationDays, config.Repetitions = "synthetic:edge", 30, 2
	config.Clades, config.GolemsPerClade = 1, 1
	plan, err := scenarios.Thesis(config, nil)
	if err != nil {
		log.Fatal(err)
	}
	runs, err := plan.Run(context.Background(), 0)
	if err != nil {
		log.Fatal(err)
	}
	findings := thesis.Analyze(runs, plan.Design())
	fmt.Println(len(runs), "runs on", findings.Power.Units, findings.Scope, "markets")
	// Output: 16 runs on 2 synthetic markets
}
