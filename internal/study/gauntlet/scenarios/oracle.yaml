family: multi-agent
criterion: >
  Siblings that share rules through the Oracle adopt some of them, and forecast better in
  their first five days than siblings that do not share.
needs: [cryptOracle]
setup:
  tape: synthetic:edge
  golemsPerClade: 4
  durationDays: 5
  repetitions: 20
contrast:
  mortalConfig: {cryptOracle: false}
checks:
  - every final.cladeAdoptionRate > 0
  - clearly epistemicFitness > contrast
