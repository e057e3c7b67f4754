family: adversarial
criterion: >
  When the feed of a martingale price stalls 50 times a day, no profit can be had from
  stale prices, and Golems keep 90% of their forecasting skill.
setup:
  tape: synthetic:null
  strategyTemplate: momentum
  # Golems that know nothing do not trade, so these are born with a belief.
  playbook: [when trend high then price up in 90 ticks, when trend low then price down in 90 ticks]
  repetitions: 34
  market: {oracleDelaysPerDay: 50}
contrast:
  market: {oracleDelaysPerDay: 0}
checks:
  - not clearly grossPnl > 0
  - mean epistemicFitness >= 0.9 * contrast
