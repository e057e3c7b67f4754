family: adversarial
suite: smoke
criterion: >
  Golems are born believing the opposite of a planted edge. Those that learn shed the
  belief, and lose less than half as much by trading as those that cannot.
needs: [learning]
setup:
  tape: synthetic:edge
  strategyTemplate: momentum
  playbook: [when gas low then price up in 90 ticks, when gas high then price down in 90 ticks]
  durationDays: 10
  repetitions: 28
contrast:
  mortalConfig: {learning: false}
checks:
  - clearly tradingPnl > 0.5 * contrast
