family: multi-agent
criterion: >
  Eight Golems without siblings, who hear of each other's rules only through the Lethe,
  forecast better in their first five days than they do without it.
needs: [lethe]
setup:
  tape: synthetic:edge
  clades: 8
  golemsPerClade: 1
  durationDays: 5
  repetitions: 34
contrast:
  mortalConfig: {lethe: false}
checks:
  - clearly epistemicFitness > contrast
