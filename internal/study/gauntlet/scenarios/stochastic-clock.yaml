family: mechanisms
criterion: >
  At a constant hazard of 0.0002 a tick, 0.432 Golems die a Golem-day. About 690 deaths
  are expected, so the rate is within 12% of that: three standard errors.
needs: [stochasticMortality]
setup:
  golemsPerClade: 4
  mortalConfig: {economicMortality: false, epistemicMortality: false}
  model:
    clocks: {baseHazard: 0.0002, gompertzScale: 0, frailty: 0}
checks:
  - mean deaths.stochastic / golemDays > 0.380
  - mean deaths.stochastic / golemDays < 0.484
