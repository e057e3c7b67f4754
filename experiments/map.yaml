# Where does the best mortal beat the best immortal? Each cell of the map has a search
# of its own, on a market whose edge is more or less strong and moves more or less often.
# Its figure is the tuned mortal's held-out lead, as a share of what the informed trader makes.
#
#   bardo tune experiments/map.yaml
experimentId: map
name: The best mortal against the best immortal
tape: synthetic:shifting
durationDays: 60
repetitions: 8

tune:
  # Full Bardo, and its twin that lacks only mortality, in the usual space.
  arms: [6, 7]
  trials: 40
  holdout: 34
  across:
    # The panels: Golems that cannot forget, and Golems that choose how readily they do.
    # In the first, a mortal pays no demurrage either, so only death rids it of a rule that was once true.
    model.traits.neverForgets: [true, false]
    # The drift, in standard deviations an hour.
    market.edge: [0.25, 0.5, 1]
    # Mean days between moves of its signal; 0 is never.
    market.shiftDays: [0, 10, 5]
