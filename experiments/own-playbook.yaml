# A strategy of your own, held fixed, to backtest and then to stress.
#
#   bardo run --config experiments/own-playbook.yaml --arm baseline --out eval-results/own-playbook
#   bardo montecarlo --results eval-results/own-playbook
experimentId: own-playbook
durationDays: 30
clades: 1
golemsPerClade: 1

# This market drifts up while gas is high. Try synthetic:null to see the rule lose its edge.
tape: synthetic:edge
strategyTemplate: momentum # spot trades only
playbook:
  - when gas high then price up in 90 ticks

mortalConfig:
  learning: false # keep the playbook as it is written
