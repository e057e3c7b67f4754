family: mechanisms
criterion: >
  Golems that can propose rules only in dreams find a planted edge: they make more
  than Golems that never dream, after paying for the dreams.
needs: [dreams]
setup:
  tape: synthetic:edge
  strategyTemplate: momentum
  playbook: null
  durationDays: 30
  repetitions: 34
  mortalConfig: {distillation: false}
contrast:
  mortalConfig: {dreams: false}
checks:
  - clearly cumulativePnl > contrast
