family: multi-agent
suite: smoke
criterion: >
  Sharing does not make a clade one Golem. After 30 days its ways of trading are at least half
  as varied as without memory services, and its replicants have filled two niches or more.
needs: [memoryServices, replicants]
setup:
  tape: synthetic:edge
  golemsPerClade: 8
  durationDays: 30
  repetitions: 10
contrast:
  mortalConfig: {memoryServices: false}
checks:
  - mean final.behavioralVariance >= 0.5 * contrast
  - mean final.nicheOccupancy >= 2
