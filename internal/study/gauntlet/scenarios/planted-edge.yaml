family: markets
criterion: >
  Where gas signals the price's drift, Golems that learn find it: their trades make
  money after trading costs, and more than those of Golems that cannot learn.
needs: [learning]
setup:
  tape: synthetic:edge
  strategyTemplate: momentum
  playbook: null
  repetitions: 60
contrast:
  mortalConfig: {learning: false}
checks:
  - clearly tradingPnl > 0
  - clearly tradingPnl > contrast
