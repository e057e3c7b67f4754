import bardo
import pytest
import search
import sobol


# Two repetitions may give every point the same verdict, which then has no variance to share out.
@pytest.mark.filterwarnings("ignore:invalid value:RuntimeWarning")
def test_sobol_indices_tell_a_key_that_matters_from_one_that_cannot(small):
    # The level of the tests can move a verdict, but no Golem's profit.
    bounds = {"market.edge": [0, 0.5], "alpha": [0.01, 0.2]}
    total = sobol.indices(bounds, 2, tape="synthetic:edge", series=False, **small)["ST"]
    assert total["profit", "market.edge"] > 0
    assert total["profit", "alpha"] == 0
    assert list(total["verdict"].index) == list(bounds)


def test_a_search_is_judged_on_markets_that_it_never_saw():
    flags = {"tape": "synthetic:edge", "duration": 3, "golems": 2, "series": False, "report": "json"}
    study, held_out = search.search(3, **flags)
    assert len({trial.value for trial in study.trials}) == 3
    again = bardo.run(set=study.best_params, **flags)
    assert again.runs["metrics.cumulativePnl"].item() == study.best_value != held_out
