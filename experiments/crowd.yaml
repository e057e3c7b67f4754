# Does mortality, or sharing rules, change diversity and profit in a crowd? The
# Golems must find the edge themselves. The pool has a hundredth of its usual
# liquidity, so 40 of them weigh on it as 4,000 would.
#
# The measures are cumulativePnl and the mean of dailyDiversity, in runs.jsonl. A factor's
# effect is taken within each market, on average over the other factor, shared and alone.
#
#   bardo sweep experiments/crowd.yaml
experimentId: crowd
durationDays: 30
repetitions: 20
clades: 10
tape: synthetic:edge
market:
  liquidity: 47000

sweep:
  # Neither factor, mortality, memory services, and both. Memory services share
  # rules among the living, and hand them on from the dead.
  arms: [2, 4, 6, 7]
  vary:
    sharedPool: [false, true]
