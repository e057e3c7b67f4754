family: markets
criterion: >
  Where the signal moves about every ten days, Golems that learn still make money
  after trading costs, and more than Golems that keep to the signal they were born with.
needs: [learning]
setup:
  tape: synthetic:shifting
  strategyTemplate: momentum
  playbook: [when gas high then price up in 90 ticks, when gas low then price down in 90 ticks]
  durationDays: 60
  repetitions: 34
contrast:
  mortalConfig: {learning: false}
checks:
  - clearly tradingPnl > 0
  - clearly tradingPnl > contrast
