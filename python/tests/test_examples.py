import bardo
import search
import sobol


def test_sobol_indices_tell_a_key_that_matters_from_one_that_cannot(small):
    # The level of the tests can move a verdict, but no Golem's profit.
    bounds = {"market.edge": [0, 0.5], "alpha": [0.001, 0.5]}
    # With only a few repetitions nothing is significant, and every point has the same verdict.
    total = sobol.indices(bounds, 2, tape="synthetic:edge", series=False, **small | {"repetitions": 10})["ST"]
    assert total["verdict", "market.edge"] > 0
    assert total["profit", "market.edge"] > 0
    assert total["profit", "alpha"] == 0


def test_a_search_is_judged_on_markets_that_it_never_saw():
    flags = {"tape": "synthetic:edge", "duration": 3, "golems": 2, "series": False, "report": "json"}
    study, held_out = search.search(3, **flags)
    assert len({trial.value for trial in study.trials}) == 3
    again = bardo.run(set=study.best_params, **flags)
    assert again.runs["metrics.cumulativePnl"].item() == study.best_value != held_out
