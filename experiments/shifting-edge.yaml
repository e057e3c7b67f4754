# A market where old knowledge goes wrong: it has a planted edge whose signal
# moves about once a week. If forgetting helps anywhere, it should help here.
#
#   bardo thesis --config experiments/shifting-edge.yaml
experimentId: shifting-edge
repetitions: 34
tape: synthetic:shifting

# These lie over the preset that tape names.
market:
  shiftDays: 7
