family: mechanisms
criterion: >
  Where lives last a few days and the market's laws stay the same, a lone lineage of
  heirs forecasts better than one whose successors start blank.
needs: [mortality, memoryServices]
setup:
  tape: synthetic:edge
  golemsPerClade: 1
  model:
    clocks: {stakeShare: 0.005, hayflickTicks: 6480, baseHazard: 0.00005}
contrast:
  mortalConfig: {memoryServices: false}
checks:
  - every births > 1
  - clearly epistemicFitness > contrast
