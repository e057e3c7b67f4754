# Where does mortality pay? The market has a planted edge, from one as faint as a
# real one to one that no real market would leave, and the signal of that edge
# moves every few days, or never.
#
#   bardo sweep experiments/sweep-mortality.yaml
experimentId: sweep-mortality
durationDays: 60
repetitions: 34
tape: synthetic:shifting

sweep:
  # Full Bardo, and its twin that lacks only mortality.
  arms: [6, 7]
  vary:
    # The drift, in standard deviations an hour.
    market.edge: [0.02, 0.05, 0.1, 0.25, 0.5]
    # Mean days between shifts; 0 is never.
    market.shiftDays: [2, 7, 20, 0]
