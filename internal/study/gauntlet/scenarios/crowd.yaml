family: multi-agent
criterion: >
  In a crowd of 64, what is shared does not swamp anybody: each Golem forecasts at least 98% as
  well as in a population of 8, and costs at most half as much again to run.
setup:
  tape: synthetic:edge
  clades: 4
  golemsPerClade: 16
  durationDays: 10
  repetitions: 6
contrast:
  clades: 2
  golemsPerClade: 4
checks:
  - mean epistemicFitness >= 0.98 * contrast
  - mean runningCost / golemDays <= 1.5 * contrast
