"""Search for the traits that make most money, with Optuna, and then try them on other markets.

The best trial is partly lucky in its markets, so only the second figure is fair to quote.
"""

import bardo
import optuna

BOUNDS = {"model.traits.risk": (0.1, 1), "model.traits.exploration": (0, 0.2)}
SEARCH_SEED, HOLDOUT_SEED = 1, 2


def profit(traits, seed, **flags):
    return bardo.run(set=traits, seed=seed, **flags).runs["metrics.cumulativePnl"].mean()


def search(trials, **flags):
    """Return the study, and the profit of its best traits on markets that it never saw."""

    def objective(trial):
        traits = {key: trial.suggest_float(key, *ends) for key, ends in BOUNDS.items()}
        return profit(traits, SEARCH_SEED, **flags)

    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(objective, n_trials=trials)
    return study, profit(study.best_params, HOLDOUT_SEED, **flags)


if __name__ == "__main__":
    study, held_out = search(40, tape="synthetic:edge", repetitions=10, duration=30, series=False, report="json")
    print(f"{study.best_params} made {study.best_value:.0f} USDC a run in the search, and {held_out:.0f} elsewhere")
