# Every key of the experiment schema, and none of the simulator's own.
experimentId: thesis-factorial-001
name: "Mortality: the factorial"
description: |
  Eight arms,
  with phages off.
durationDays: 45.5
repetitions: 12
budgetPerGroupUsdc: 50000
chain: base
mirageConfig:
  rpcEndpoint: ws://localhost:8546
  blockTime: 2
  protocols:
    - uniswap
mortalConfig:
  economicMortality: true
  epistemicMortality: true
  stochasticMortality: true
  daimon: true
  dreams: true
  phages: false
  memoryServices: true
  knowledgeDemurrage: true
strategyTemplate: momentum
regimeFilter: null
measurementIntervalTicks: 100
alpha: 0.05
minimumEffectSize: 0.5
