family: mechanisms
criterion: >
  More Golems die of forecasting badly where nothing can be forecast than on an ordinary market.
needs: [epistemicMortality]
setup:
  tape: synthetic:noise
contrast:
  tape: synthetic:base
checks:
  - clearly deaths.epistemic > contrast
