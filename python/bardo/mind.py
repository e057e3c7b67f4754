"""A learner of your own, which takes the place of all of a Golem's thinking."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

TICKS_PER_LESSON, TICKS_PER_DAY = 15, 2160
PROBES = ("momentum", "volatility", "yield", "gas", "liquidity", "trend", "drift", "stretch", "turbulence")


class Past(NamedTuple):
    """The market, in read-only arrays with an entry for each tick of 40 seconds. The last is the present.

    tick: the present. The entries before tick 1 are the warm-up.
    price, low, high: in USD.
    volume_usd, liquidity: as on the tape.
    gas_usd: what the gas of one swap costs.
    sigma: the recent standard deviation of one tick's return.
    probes: a column for each of PROBES, which reads -1, 0 or 1 for low, middle or high.
    """

    tick: int
    price: NDArray[np.float64]
    low: NDArray[np.float64]
    high: NDArray[np.float64]
    volume_usd: NDArray[np.float64]
    liquidity: NDArray[np.float64]
    gas_usd: NDArray[np.float64]
    sigma: NDArray[np.float64]
    probes: NDArray[np.float64]


class View(NamedTuple):
    """All that a mind may know at a lesson.

    past: the market so far, as a Past.
    age: in ticks.
    may_trade: False while the PolicyCage would ignore an order.
    size, width: those of the choice that the position rests on, and 0 in cash.
    held_usdc: what the position is worth.
    lower, upper: the ends of a range, or 0.
    equity_usdc: the seat's cash and position together.
    profit_usdc: since this Golem's birth.
    limit_usdc: the largest position that the PolicyCage allows.
    round_trip_cost: the share of that which buying and selling would cost.
    vitality: falls from 1 toward 0 as the clocks run down, and is 1 where none runs.
    """

    past: Past
    age: int
    may_trade: bool
    size: float
    width: float
    held_usdc: float
    lower: float
    upper: float
    equity_usdc: float
    profit_usdc: float
    limit_usdc: float
    round_trip_cost: float
    vitality: float


class Choice(NamedTuple):
    """The position that a mind wants. Choosing what it holds orders nothing, unless the price has left its range.

    size: a share of the view's limit_usdc. 0 is cash, and more than 1 counts as 1.
    width: 0 for ETH. Up to 1, it provides liquidity from price / (1 + width) to price * (1 + width).
    keep: leaves the position as it is, whatever size and width say.
    resign: ends the life. An immortal only has the moment recorded, and goes on.
    forecast: what the first five probes will read at the next lesson, for the epistemic clock. None expects no change.
    """

    size: float = 0
    width: float = 0
    keep: bool = False
    resign: bool = False
    forecast: Sequence[float] | NDArray[Any] | None = None


@dataclass(frozen=True)
class Birth:
    """What a mind starts with, which it keeps as self.birth.

    generation: 0 for a seat's first Golem.
    random: a generator for this Golem alone, seeded by the experiment.
    params: the mind's defaults, with any values that the experiment gives them.
    testament: a copy of the latest that the seat's Golems left, or None.
    """

    generation: int
    random: np.random.Generator
    params: Mapping[str, float]
    testament: Any


class Mind(ABC):
    """Subclass this at the top level of a file, and give the class to any experiment as mind=.

    Each run imports that file in a process of its own, where the global random generators are seeded
    and BLAS has one thread. What a mind prints goes to standard error. An order that the PolicyCage
    does not allow is dropped, so choose it again.

    defaults declares the parameters, to which the keys mind.params.NAME may give other values.
    """

    defaults: ClassVar[Mapping[str, float]] = {}

    def __init__(self, birth: Birth) -> None:
        self.birth = birth

    @abstractmethod
    def decide(self, view: View) -> Choice:
        """Answer one lesson."""

    @classmethod
    def decide_all(cls, minds: Sequence["Mind"], views: Sequence[View]) -> Sequence[Choice]:
        """Answer a lesson for the living Golems of a clade. Override it to work on them all at once."""
        return [mind.decide(view) for mind, view in zip(minds, views, strict=True)]

    def testament(self) -> object:
        """Return anything that pickles, for the heir. It is asked at a death, in the arms that have memory."""
        return None

    def measures(self) -> Mapping[str, float]:
        """Report figures of this life as it ends. NaN stands for none.

        A run's measures are means over its lives, weighted by their lengths. thesis and compare test them in pairs.
        """
        return {}


def locate(mind: type[Mind]) -> str:
    """Name a class as the key mind.name does."""
    file = Path(getattr(inspect.getmodule(mind), "__file__", None) or "").resolve()
    if file.suffix != ".py" or mind.__qualname__ != mind.__name__:
        raise ValueError(
            f"the mind {mind.__qualname__} must be at the top level of a .py file, which each run imports. "
            "In a notebook, write one with %%writefile"
        )
    here = Path.cwd().resolve()
    return f"{(file.relative_to(here) if file.is_relative_to(here) else file).as_posix()}:{mind.__name__}"
