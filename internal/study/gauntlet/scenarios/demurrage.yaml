family: mechanisms
criterion: >
  Demurrage clears out what nothing confirms. After 60 days without a death, Golems
  that pay it hold fewer rules than those that do not, and forecast at least 98% as well.
needs: [knowledgeDemurrage]
setup:
  tape: synthetic:edge
  durationDays: 60
  mortalConfig: {economicMortality: false, epistemicMortality: false, stochasticMortality: false}
contrast:
  mortalConfig: {knowledgeDemurrage: false}
checks:
  - clearly final.grimoireEntryCount < contrast
  - mean epistemicFitness >= 0.98 * contrast
