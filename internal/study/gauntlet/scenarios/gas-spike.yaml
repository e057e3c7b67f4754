family: markets
criterion: >
  When gas is 2,000 times its usual price for half of the time, about 7 USDC a swap,
  Golems trade less, and spend less on gas than the 3.5 USDC a day that they may cost to run.
setup:
  tape: synthetic:edge
  market: {gasSpike: 2000, shockEveryDays: 4, shockHours: 48}
contrast:
  market: {gasSpike: 1}
checks:
  - clearly trades < contrast
  - mean gasCost / golemDays < 3.5
