"""Mesa doing only the arithmetic of a Golem's heartbeat. Prints ns an agent-tick.

Usage: mesa_heartbeat.py AGENTS TICKS

The constants are Bardo's defaults, and so are its short cuts: a table scores a
forecast, the hazard of age grows by one multiplication, and luck is drawn once.
Nobody decides, learns, trades or is replaced, and no data is collected.
"""

import math
import sys
import time

import mesa

# A forecast has a bit for each of five dimensions.
WEIGHTS = (0.35, 0.25, 0.20, 0.10, 0.10)
ACCURACY = [sum(w for i, w in enumerate(WEIGHTS) if not misses >> i & 1) for misses in range(32)]
ALPHA, UPKEEP = 0.014, 0.208 / 2160
BASE_HAZARD, AGEING, FRAILTY = 1e-6, math.exp(5e-5), 2.0


class Golem(mesa.Agent):
    def __init__(self, model):
        super().__init__(model)
        self.forecast = self.random.getrandbits(5)
        self.fitness = 0.5
        self.balance = 75.0
        self.age_hazard = 1e-8
        self.luck = self.random.expovariate(1.0)

    def step(self):
        self.fitness += ALPHA * (ACCURACY[self.forecast ^ self.model.outcome] - self.fitness)
        self.balance -= UPKEEP
        self.age_hazard *= AGEING
        self.luck -= (BASE_HAZARD + self.age_hazard) * (1.0 + FRAILTY * (1.0 - self.fitness))


class Market(mesa.Model):
    def __init__(self, agents):
        super().__init__(seed=1)
        self.outcome = 0
        Golem.create_agents(self, agents)

    def step(self):
        self.outcome = self.random.getrandbits(5)
        # Of Mesa's orders of activation, the fixed one is the quickest.
        self.agents.do("step")


def main(agents, ticks):
    model = Market(agents)
    start = time.perf_counter_ns()
    for _ in range(ticks):
        model.step()
    elapsed = time.perf_counter_ns() - start
    if not all(math.isclose(golem.balance, 75.0 - ticks * UPKEEP) for golem in model.agents):
        sys.exit("an agent missed a tick")
    print(elapsed / (len(model.agents) * ticks))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
