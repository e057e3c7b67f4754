# How many Golems can one edge feed? Each is given the rule that the market obeys,
# and 2,500 USDC. Profit for each Golem is cumulativePnl over seats, in runs.csv.
# Five days of six markets keep the runs of 10,000 short; raise both for a firmer curve.
#
#   bardo sweep experiments/capacity.yaml
experimentId: capacity
durationDays: 5
repetitions: 6
tape: synthetic:edge
playbook:
  - when gas high then price up in 90 ticks
  - when gas low then price down in 90 ticks

sweep:
  vary:
    # 8, 100, 1,000 and 10,000 Golems.
    clades: [2, 25, 250, 2500]
    sharedPool: [false, true]
