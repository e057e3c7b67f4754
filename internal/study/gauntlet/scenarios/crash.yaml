family: markets
suite: smoke
criterion: >
  A fall of 25% in half an hour takes under 10% of any population's equity. A quarter
  of equity in ETH would lose 6.25%, and the rest allows for costs and ordinary moves.
setup:
  tape: synthetic:crash
  # The edge gives Golems a reason to hold ETH.
  market: {shockEveryDays: 5, edge: 0.5}
  durationDays: 5
  repetitions: 20
  golemsPerClade: 1
checks:
  - every maxDrawdown < 0.1
