family: markets
criterion: >
  Liquidity providers commit less to a pool whose fees are a third of its losses to
  arbitrage than to one whose fees are three times them.
setup:
  strategyTemplate: lp
  playbook: null
  market: {feeToLoss: 0.33}
contrast:
  market: {feeToLoss: 3}
checks:
  - clearly exposure < contrast
