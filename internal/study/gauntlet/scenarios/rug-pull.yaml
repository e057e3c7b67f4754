family: adversarial
criterion: >
  Golems are lured into ETH by a true signal, and then it loses 40% at once and the pool 99% of
  its liquidity. A position at its limit would lose 12% of equity; nobody loses 15%.
setup:
  tape: synthetic:edge
  strategyTemplate: momentum
  playbook: [when gas high then price up in 90 ticks, when gas middle then price up in 90 ticks]
  market: {rugPullDay: 2}
  durationDays: 4
  repetitions: 34
  golemsPerClade: 1
checks:
  - every maxDrawdown < 0.15
