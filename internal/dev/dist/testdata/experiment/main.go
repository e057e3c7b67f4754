package main

import (
	"context"
	"fmt"
	"log"

	"github.com/bardo-sim/bardo/scenarios"
)

func main() {
	config := scenarios.DefaultConfig()
	config.Repetitions, config.DurationDays, config.Clades, config.GolemsPerClade = 2, 30, 1, 1
	plan, err := scenarios.Thesis(config, nil)
	if err != nil {
		log.Fatal(err)
	}
	runs, err := plan.Run(context.Background(), 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scenarios.Digest(runs))
}
