family: markets
suite: smoke
criterion: >
  On an ordinary market with an edge to find, Golems stay solvent, trade at least once a day,
  pass 70% of their ticks without deliberating, and cost at most 3.5 USDC a day to run.
setup:
  tape: synthetic:shifting
  durationDays: 10
  repetitions: 6
checks:
  - every closedSeats = 0
  - mean trades / golemDays >= 1
  - mean tier0 / golemTicks >= 0.7
  - mean runningCost / golemDays <= 3.5
