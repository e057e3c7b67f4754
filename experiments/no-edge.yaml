# A negative control. Prices here have no drift, so no rule can foretell their
# direction. A dimension that mortality wins even here is not won by timing the market.
#
#   bardo thesis --config experiments/no-edge.yaml
experimentId: no-edge
repetitions: 34
tape: synthetic:null
