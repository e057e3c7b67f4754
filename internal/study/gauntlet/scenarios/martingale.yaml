family: markets
criterion: >
  Where the price is a martingale, trading it earns nothing even before costs.
  A profit would mean that Golems see the future, or that the books are wrong.
setup:
  tape: synthetic:null
  strategyTemplate: momentum
  # Golems that know nothing do not trade, so these are born with a belief.
  playbook: [when trend high then price up in 90 ticks, when trend low then price down in 90 ticks]
  repetitions: 34
checks:
  - every trades > 0
  - not clearly grossPnl > 0
