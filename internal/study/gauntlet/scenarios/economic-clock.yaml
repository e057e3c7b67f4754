family: mechanisms
suite: smoke
criterion: >
  A life may lose 60 to 75 USDC of its stake, and at an upkeep of 25 it spends 25 to 30 a day, so it
  lasts two to three days. In ten days each seat sees three to five such deaths, and is kept filled.
needs: [economicMortality]
setup:
  durationDays: 10
  repetitions: 4
  mortalConfig: {epistemicMortality: false, stochasticMortality: false}
  model:
    costs: {upkeepPerDay: 25}
    clocks: {stakeShare: 0.03}
checks:
  - mean deaths.economic / seats >= 3
  - mean deaths.economic / seats <= 5
  - every golemDays / seats > 9.5
