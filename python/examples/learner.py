"""The reference learner as a mind. It makes the same trades as examples/learner in Go.

Run as a script, it asks whether death helps a learner that cannot forget, where the edge moves.
"""

import math
from typing import ClassVar

import bardo
import numpy as np
from bardo.mind import PROBES, TICKS_PER_DAY, TICKS_PER_LESSON

MOST_MOVE = 4  # standard deviations
PRIOR_ODDS, EFFECT_SPREAD = 0.1, 0.15  # that a probe matters, and of its effect if it does
HELD_LESSONS, LEAST_LOSS = 12, 0.0002  # it prices a trade over so long, and sells before such a loss
MOST_EXPONENT = 50


class Learner(bardo.Mind):
    """Regresses the next lesson's return on each probe, and shrinks each slope by the chance that it is real."""

    # A half-life of 0 never forgets, and a life of 0 never resigns. An heir has that share of its parent's evidence.
    defaults: ClassVar = {"halfLifeDays": 5, "lifeDays": 0, "inheritance": 0}

    def __init__(self, birth):
        half_life = birth.params["halfLifeDays"] * TICKS_PER_DAY
        self.kept = 0.5 ** (TICKS_PER_LESSON / half_life) if half_life > 0 else 1
        self.life = round(birth.params["lifeDays"] * TICKS_PER_DAY) or math.inf
        self.products, self.squares = birth.params["inheritance"] * np.array(
            birth.testament or np.zeros((2, len(PROBES)))
        )

    def effects(self):
        precision = self.squares + 1 / EFFECT_SPREAD**2
        slope = self.products / precision
        odds = PRIOR_ODDS * np.exp(np.minimum(slope**2 * precision / 2, MOST_EXPONENT))
        odds /= EFFECT_SPREAD * np.sqrt(precision)
        return slope * odds / (1 + odds)

    def decide(self, view):
        past, before, root_lesson = view.past, -1 - TICKS_PER_LESSON, math.sqrt(TICKS_PER_LESSON)
        move = (past.price[-1] / past.price[before] - 1) / (past.sigma[before] * root_lesson)
        self.products = self.kept * self.products + past.probes[before] * max(-MOST_MOVE, min(move, MOST_MOVE))
        self.squares = self.kept * self.squares + past.probes[before] ** 2
        gain = HELD_LESSONS * (past.probes[-1] @ self.effects()) * past.sigma[-1] * root_lesson
        size = 1 if gain > view.round_trip_cost else 0 if gain < -LEAST_LOSS else view.size
        return bardo.Choice(size, resign=view.age >= self.life)

    def testament(self):
        return self.products, self.squares

    def measures(self):
        return {"strongestEffect": np.abs(self.effects()).max()}


if __name__ == "__main__":
    arms = {"immortal": {"mind": {"params": {"lifeDays": 0}}}, "mortal": {"mind": {"params": {"lifeDays": 7}}}}
    settings = {"clades": 1, "golemsPerClade": 1, "mind.clocks": False, "mind.params.halfLifeDays": 0}
    print(bardo.compare(arms, mind=Learner, tape="synthetic:shifting", repetitions=34, set=settings))
