family: mechanisms
criterion: >
  Phages tell good rules from flukes. On a market with an edge they confirm at most 95% of the
  rules that they test and falsify at most 80%. They falsify fewer than among Golems
  that trust flukes on pure noise.
needs: [phages]
setup:
  tape: synthetic:edge
contrast:
  tape: synthetic:noise
  # On noise a mortal is soon too weak to spare a phage.
  mortalConfig: {economicMortality: false, epistemicMortality: false, stochasticMortality: false}
  model:
    grimoire: {falsePromotionRate: 1}
    evidence: {priorOdds: 1, levelOdds: 1}
checks:
  - mean final.phageConfirmationRate <= 0.95
  - mean final.phageDeathRate <= 0.8
  - clearly final.phageDeathRate < contrast
