# The best mortal against the best immortal on real history, walking forward: as it was,
# and with an edge planted on it. It needs a year or more of Binance's ETH minutes.
#
#   bardo tape import binance-minutes/ --out binance.parquet
#   bardo tune experiments/tune-binance.yaml
experimentId: tune-binance
name: The best mortal against the best immortal, on Binance's history
tape: binance.parquet # from the working directory, and not from this file
durationDays: 60
# The first choice is made on so many windows. Each later one is tested, and then joins them.
repetitions: 4
market:
  # Minute bars have no gas or liquidity.
  edgeProbe: turbulence
  shiftDays: 10

tune:
  arms: [6, 7]
  trials: 40
  holdout: 1
  across:
    market.edge: [0, 0.5]
