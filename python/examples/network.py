"""A small neural network that learns online, as a mind. An heir starts from its parent's weights.

Run as a script, it puts the network through the thesis.
"""

import math
from typing import ClassVar

import bardo
import numpy as np
from bardo.mind import PROBES, TICKS_PER_LESSON

MOST_MOVE = 4  # standard deviations
HELD_LESSONS = 6  # over which it prices a trade
FIRST_SPREAD = 0.3  # of the hidden weights at a fresh birth


class Network(bardo.Mind):
    """Predicts the next lesson's return from the probes, through one hidden layer, and takes a gradient step on it."""

    defaults: ClassVar = {"hidden": 8, "rate": 0.005}

    def __init__(self, birth):
        self.rate, hidden = birth.params["rate"], round(birth.params["hidden"])
        fresh = birth.random.normal(0, FIRST_SPREAD, (hidden, len(PROBES))), np.zeros(hidden)
        self.inner, self.outer = birth.testament or fresh
        self.missed = self.moved = 0.0

    def learn(self, probes, move):
        hidden = np.tanh(self.inner @ probes)
        error = move - self.outer @ hidden
        self.inner += self.rate * error * np.outer(self.outer * (1 - hidden**2), probes)
        self.outer += self.rate * error * hidden
        self.missed, self.moved = self.missed + error**2, self.moved + move**2

    def decide(self, view):
        past, before, root_lesson = view.past, -1 - TICKS_PER_LESSON, math.sqrt(TICKS_PER_LESSON)
        move = (past.price[-1] / past.price[before] - 1) / (past.sigma[before] * root_lesson)
        self.learn(past.probes[before], max(-MOST_MOVE, min(move, MOST_MOVE)))
        gain = HELD_LESSONS * (self.outer @ np.tanh(self.inner @ past.probes[-1])) * past.sigma[-1] * root_lesson
        return bardo.Choice(size=float(gain > 0), keep=0 <= gain <= view.round_trip_cost)

    def testament(self):
        return self.inner, self.outer

    def measures(self):
        return {"varianceExplained": 1 - self.missed / self.moved if self.moved else math.nan}


if __name__ == "__main__":
    small = {"clades": 1, "golemsPerClade": 2}
    print(bardo.thesis(mind=Network, tape="synthetic:shifting", repetitions=10, duration=30, set=small))
