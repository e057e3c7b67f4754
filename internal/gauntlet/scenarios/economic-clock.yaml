family: mechanisms
suite: smoke
criterion: >
  At an upkeep of 25 USDC a day, a stake of 75 lasts three days. In ten days each seat
  then sees two to four deaths for want of money, and successors keep it filled.
needs: [economicMortality]
setup:
  durationDays: 10
  repetitions: 4
  mortalConfig: {epistemicMortality: false, stochasticMortality: false}
  model:
    costs: {upkeepPerDay: 25}
    clocks: {stakeShare: 0.03}
checks:
  - mean deaths.economic / seats >= 2
  - mean deaths.economic / seats <= 4
  - every golemDays / seats > 9.5
