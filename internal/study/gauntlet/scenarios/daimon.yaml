family: mechanisms
suite: smoke
criterion: >
  Over 14 days, mood changes some decisions and at most 40% of them, and at most 25% of
  appraisals stray so far that the rule overrides them.
needs: [emotionalRetrieval, modelAppraisal]
setup:
  tape: synthetic:edge
  durationDays: 14
  repetitions: 4
checks:
  - mean final.decisionReversalRate > 0
  - mean final.decisionReversalRate <= 0.4
  - mean affectiveHallucinationRate <= 0.25
