# The 2×2×2 experiment: mortality, the Daimon and memory, each on and off.
#
#   bardo thesis --config experiments/thesis-factorial.yaml --out eval-results/thesis-factorial-001
#
# It runs on generated markets. Add --tape FILE for real history, or
# --mirage-endpoint URL to fetch that from a node. 'bardo config' explains every key.
experimentId: thesis-factorial-001
name: Do mortal Golems beat immortal ones?
description: Eight arms on shared markets, with every mechanism at its default.

durationDays: 60
# 34 pairs find an effect of half a standard deviation four times in five.
repetitions: 34
alpha: 0.05
minimumEffectSize: 0.5

# Eight seats of 2,500 USDC, in two clades so that the Lethe has something to carry.
clades: 2
golemsPerClade: 4
chain: base
strategyTemplate: adaptive

# These describe Full Bardo, arm 7. One that is off here is off in every arm.
mortalConfig:
  economicMortality: true
  epistemicMortality: true
  stochasticMortality: true
  knowledgeDemurrage: true
  daimon: true
  memoryServices: true
  dreams: true
  phages: true
