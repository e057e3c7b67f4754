"""The reference learner of examples/learner, with Bardo's costs and cage, as a Mesa model.

Usage: mesa_learner.py CONFIG MARKET

CONFIG is the JSON that Bardo is given, and MARKET has the tape's ticks with their probes.
It prints its CPU time, its trades and its profit as JSON. Money is in whole micro-USDC.

Nobody dies, provides liquidity or runs out of money, and no data is collected.
"""

import json
import math
import sys
import time
from collections import Counter, deque
from pathlib import Path
from typing import Any, NamedTuple

import mesa

LESSON, HOUR, DAY = 15, 90, 2160
PROBES = 9
MICRO = 1e6

KEPT = 2 ** (-LESSON / (5 * DAY))
MOST_MOVE, MOST_EXPONENT = 4, 50
PRIOR_ODDS, EFFECT_SPREAD = 0.1, 0.15
PRIOR_PRECISION = 1 / EFFECT_SPREAD**2
HELD_LESSONS, LEAST_LOSS = 12, 0.0002

LEAST_TRADE, MOST_INVESTED, OVERWEIGHT = 0.01, 0.9, 1.2


class Tick(NamedTuple):
    price: float
    # An order meets the first row of the next tick that has any.
    fresh: bool
    first_price: float
    liquidity: float
    swap_gas: float
    sandwich: float
    sigma: float
    # Each probe reads -1, 0 or 1.
    probes: list[float]


def micros(usdc: float) -> int:
    return round(usdc * MICRO)


def swap_costs(quantity: float, price: float, liquidity: float, rate: float) -> tuple[float, float]:
    """The pool's fee and the price impact, along a constant-product curve."""
    worth, depth = abs(quantity) * price, liquidity * math.sqrt(price)
    if quantity > 0:
        impact = worth * worth / (depth - worth)
        return (worth + impact) * rate / (1 - rate), impact
    fee = worth * rate
    sold = worth - fee
    return fee, sold * sold / (depth + sold)


class Learner(mesa.Agent):
    model: "Exchange"

    def __init__(self, model: "Exchange", budget: int) -> None:
        super().__init__(model)
        self.products, self.squares = [0.0] * PROBES, [0.0] * PROBES
        self.cash, self.eth, self.paid_until = budget - model.birth_cost, 0.0, 0
        # An order is the worth that the position should have.
        self.order: float | None = None
        self.next_trade = 0
        self.hourly_peaks = deque([budget], maxlen=24)
        self.set_peak(budget)
        self.trades: list[dict[str, float]] = []

    def study(self) -> None:
        model = self.model
        self.pay_upkeep(model.steps)
        held = micros(self.eth * model.now.price)
        equity = self.cash + held
        gain = self.learn() * model.horizon
        if self.order is None:
            self.trade(gain, held, equity)
        self.watch_drawdown(equity)

    def learn(self) -> float:
        """Takes in the last lesson's return, and gives the next one's, in standard deviations."""
        model, products, squares = self.model, self.products, self.squares
        for probe, product, square in model.evidence:
            products[probe] = KEPT * products[probe] + product
            squares[probe] = KEPT * squares[probe] + square
        expected = 0.0
        for probe, level in model.signals:
            precision = squares[probe] + PRIOR_PRECISION
            slope = products[probe] / precision
            exponent = min(slope * slope * precision / 2, MOST_EXPONENT)
            odds = PRIOR_ODDS * math.exp(exponent) / (EFFECT_SPREAD * math.sqrt(precision))
            expected += level * slope * odds / (1 + odds)
        return expected

    def trade(self, gain: float, held: int, equity: int) -> None:
        model = self.model
        if equity < self.floor:
            if self.eth:
                model.met["a halt"] += 1
                self.place(0)
        elif model.steps < self.next_trade:
            pass
        elif held > OVERWEIGHT * model.most_share * equity:
            model.met["an overweight position"] += 1
            self.place(0)
        elif self.eth:
            if gain < -LEAST_LOSS:
                self.place(0)
        elif gain > 0:
            size = min(equity / MICRO * model.most_share, model.most_trade)
            if gain > 2 * (model.fee + size / model.depth + model.now.swap_gas / size):
                self.place(size)

    def watch_drawdown(self, equity: int) -> None:
        peaks = self.hourly_peaks
        if self.model.steps % HOUR == 0:
            peaks.append(equity)
            self.set_peak(max(peaks))
        elif equity > peaks[-1]:
            peaks[-1] = equity
            if equity > self.peak:
                self.set_peak(equity)

    def set_peak(self, peak: int) -> None:
        self.peak, self.floor = peak, micros(peak / MICRO * (1 - self.model.most_drawdown))

    def pay_upkeep(self, tick: int) -> None:
        self.cash -= self.model.upkeep * (tick - self.paid_until)
        self.paid_until = tick

    def place(self, usdc: float) -> None:
        self.order = usdc
        self.model.waiting.append(self)

    def fill(self) -> None:
        model, now, wanted = self.model, self.model.now, self.order
        price, self.order = now.first_price, None
        most = model.most_impact * now.liquidity / math.sqrt(price)
        if most * price < LEAST_TRADE:
            return
        self.pay_upkeep(model.steps - 1)
        held = micros(self.eth * price)
        quantity = min(wanted, MOST_INVESTED * ((self.cash + held) / MICRO)) / price - self.eth
        if abs(quantity) > most:
            model.met["a swap cut short"] += 1
            quantity = math.copysign(most, quantity)
        self.eth += quantity
        notional = micros(self.eth * price) - held
        fee, impact = swap_costs(quantity, price, now.liquidity, model.fee)
        paid = {
            "notionalMicros": notional,
            "feeMicros": micros(fee),
            "impactMicros": micros(impact),
            "gasMicros": micros(now.swap_gas),
            "sandwichMicros": micros(abs(notional / MICRO) * now.sandwich),
        }
        self.cash -= sum(paid.values())
        self.next_trade = model.steps + model.wait
        equity = self.cash + held + notional
        row = {"tick": model.steps, "quantity": quantity, "price": price, "liquidity": now.liquidity}
        self.trades.append({**row, **paid, "equityMicros": equity})


class Exchange(mesa.Model):
    """A step is a tick. Agents are called only at lessons, and to fill their orders."""

    def __init__(self, config: dict[str, Any], ticks: list[Tick]) -> None:
        super().__init__(seed=config["seed"])
        cage, costs = config["model"]["trading"], config["model"]["costs"]
        self.ticks, self.fee = ticks, config["market"]["poolFee"]
        self.most_share, self.most_trade = cage["maxPositionShare"], cage["maxTradeUsdc"]
        self.most_drawdown, self.most_impact = cage["maxDailyDrawdown"], cage["maxImpact"]
        self.wait = cage["rebalanceEveryTicks"]
        self.upkeep, self.birth_cost = micros(costs["upkeepPerDay"] / DAY), micros(costs["birth"])
        self.waiting: list[Learner] = []
        # How often the rarer rules applied.
        self.met: Counter[str] = Counter()
        seats = config["clades"] * config["golemsPerClade"]
        self.budget = micros(config["budgetPerGroupUsdc"])
        Learner.create_agents(self, seats, self.budget // seats)

    def step(self) -> None:
        self.now = self.ticks[self.steps]
        if self.waiting and not self.now.fresh:
            self.met["a stalled feed"] += 1
        elif self.waiting:
            for agent in self.waiting:
                agent.fill()
            self.waiting.clear()
        if self.steps % LESSON == 0:
            self.prepare_lesson()
            self.agents.do("study")

    def prepare_lesson(self) -> None:
        """Works out once what is the same for every agent."""
        now, before, root = self.now, self.ticks[self.steps - LESSON], math.sqrt(LESSON)
        move = max(-MOST_MOVE, min((now.price / before.price - 1) / (before.sigma * root), MOST_MOVE))
        self.evidence = [(probe, level * move, level * level) for probe, level in enumerate(before.probes)]
        self.signals = [(probe, level) for probe, level in enumerate(now.probes) if level]
        self.horizon = HELD_LESSONS * now.sigma * root
        self.depth = max(now.liquidity * math.sqrt(now.price), LEAST_TRADE)

    def profit(self) -> int:
        """It is up to date after a lesson."""
        return sum(agent.cash + micros(agent.eth * self.now.price) for agent in self.agents) - self.budget


def main(config: Path, market: Path) -> None:
    settings, ticks = json.loads(config.read_text()), [Tick(*tick) for tick in json.loads(market.read_text())]
    start = time.process_time()
    model = Exchange(settings, ticks)
    for _ in ticks[1:]:
        model.step()
    seconds = time.process_time() - start
    trades = [agent.trades for agent in model.agents]
    json.dump({"seconds": seconds, "profitMicros": model.profit(), "trades": trades, "met": model.met}, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
