# What each mechanism is worth, on a market that has something to learn.
#
#   bardo ablation --config experiments/ablation.yaml --mechanism all --out eval-results/ablation-001
experimentId: ablation-001
durationDays: 30
# The number of matched pairs. Ten mechanisms are tested together, so fewer
# pairs leave most of them undecided.
repetitions: 34
tape: synthetic:edge
