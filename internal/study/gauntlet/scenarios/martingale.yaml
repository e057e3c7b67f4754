family: markets
criterion: >
  Where the price is a martingale, trading it earns nothing even before costs.
  A profit would mean that Golems see the future, or that the books are wrong.
setup:
  tape: synthetic:null
  strategyTemplate: momentum
  playbook: null
  repetitions: 34
checks:
  - every trades > 0
  - not clearly grossPnl > 0
