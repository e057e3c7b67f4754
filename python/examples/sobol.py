"""Which assumptions decide whether mortals beat their immortal twins? Sobol indices, by SALib.

Each point of the design is a small experiment on the same markets, so that only the keys differ.
"""

import bardo
import pandas as pd
from SALib import ProblemSpec

BOUNDS = {"market.edge": [0, 0.5], "market.shiftDays": [2, 30], "model.traits.risk": [0.2, 1]}


def contest(point, **flags):
    """Return the measures that mortals win less those that they lose, and their lead in profit."""
    result = bardo.sweep(vary={key: [value] for key, value in point.items()}, arm=[6, 7], **flags)
    mortality = result.report["cells"][0]["mortality"]
    return mortality["wins"] - mortality["losses"], mortality["pnl"]["delta"]


def indices(bounds, samples, **flags):
    """Run samples * (keys + 2) experiments. S1 is a key's own share of the variance, and ST adds its interactions."""
    problem = ProblemSpec(names=list(bounds), bounds=list(bounds.values()), outputs=["verdict", "profit"])
    problem.sample_sobol(samples, calc_second_order=False, seed=1)
    outcomes = pd.DataFrame(contest(dict(zip(bounds, row, strict=True)), **flags) for row in problem.samples)
    problem.set_results(outcomes.to_numpy()).analyze_sobol(calc_second_order=False, seed=1)
    return pd.concat({name: pd.DataFrame(dict(found), list(bounds)) for name, found in problem.analysis.items()})


if __name__ == "__main__":
    print(indices(BOUNDS, 64, tape="synthetic:shifting", repetitions=10, duration=30, series=False, report="json"))
