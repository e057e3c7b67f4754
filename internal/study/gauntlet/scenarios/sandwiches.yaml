family: adversarial
criterion: >
  When every swap is sandwiched for 1%, which is more than the planted edge pays in two
  hours, Golems notice, and swap less than they do unmolested.
setup:
  tape: synthetic:edge
  strategyTemplate: momentum
  playbook: [when gas high then price up in 90 ticks, when gas low then price down in 90 ticks]
  market: {sandwichChance: 1, sandwichLoss: 0.01}
contrast:
  market: {sandwichChance: 0}
checks:
  - clearly swaps < contrast
