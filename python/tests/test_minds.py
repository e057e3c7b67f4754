import inspect
import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import bardo
import pytest
from learner import Learner
from network import Network

ALONE = {"clades": 1, "golemsPerClade": 1}
PATH = "from pathlib import Path"


def write(body, head=""):
    """Write a mind whose decide has the body, and return its name."""
    decide = textwrap.indent(textwrap.dedent(body), " " * 8)
    Path("own.py").write_text(f"import bardo\n{head}\nclass Own(bardo.Mind):\n    def decide(self, view):\n{decide}\n")
    return "own.py:Own"


def run(mind, settings=ALONE, **flags):
    return bardo.run(mind=mind, set=settings, **{"duration": 1, "report": "json", "out": "r"} | flags)


def test_the_learner_earns_what_its_yardstick_does():
    row = run(Learner, ALONE | {"mind.clocks": False}, tape="synthetic:edge", duration=30).runs.iloc[0]
    assert row["metrics.tradingPnl"] == pytest.approx(row["yardsticks.learner"], rel=0.05)


def test_the_learner_makes_the_trades_of_its_twin_in_go(monkeypatch):
    settings = {"clades": 2, "golemsPerClade": 2, "mind.params.lifeDays": 3, "mind.params.inheritance": 0.5}
    flags = {"tape": "synthetic:shifting", "duration": 15}
    python = run(Learner, settings, out="python", **flags).runs.iloc[0]
    twin = Path("twin.exe").resolve()
    subprocess.run(["go", "build", "-o", twin, "./examples/learner"], cwd=Path(__file__).parents[2], check=True)
    monkeypatch.setenv("BARDO_PROGRAM", str(twin))
    go = run("learner", settings, out="go", **flags).runs.iloc[0]
    assert python["counts.trades"] > 20 and python["counts.births"] >= 20
    assert python["digest"] == go["digest"]
    assert python["measures.strongestEffect"] == pytest.approx(go["measures.strongestEffect"])


def test_a_mind_is_not_held_to_the_life_cycle_of_the_built_in_golem(small):
    report = bardo.thesis(mind=write("return bardo.Choice()"), **small).report
    assert {target["met"] for target in report["lifeCycle"]} == {None}
    assert not [warning for warning in report["warnings"] if "life cycle" in warning]


def test_a_run_does_not_wait_for_pandas():
    subprocess.run([sys.executable, "-c", "import bardo.worker, sys; assert 'pandas' not in sys.modules"], check=True)


def test_a_mind_that_always_fails_stops_the_experiment():
    with pytest.raises(bardo.BardoError, match=r"(?s)ZeroDivisionError.*3 runs failed.*were not tried"):
        run(write("1 / 0"), repetitions=20, workers=1)


def test_the_network_learns_an_edge_and_nothing_from_noise():
    edge, null = (
        run(Network, ALONE | {"mind.clocks": False}, tape=f"synthetic:{name}", duration=30, out=name).runs.iloc[0]
        for name in ("edge", "null")
    )
    assert edge["measures.varianceExplained"] > 0 > null["measures.varianceExplained"]
    assert edge["metrics.tradingPnl"] > 0.25 * edge["yardsticks.informed"]


def test_one_digest_for_any_workers_even_with_global_state():
    mind = write("return bardo.Choice(np.random.rand() * self.birth.random.random())", "import numpy as np")
    one, three = (run(mind, {"clades": 3}, repetitions=2, workers=n, out=f"w{n}") for n in (1, 3))
    assert one.digest == three.digest
    assert one.runs["digest"].nunique() == 2
    bardo.command("verify", results="w3", sample=1)


def test_a_view_is_of_its_own_tick_and_position(capfd):
    body = """
        past = view.past
        assert len(past.price) == len(past.probes) == 2161 + past.tick and view.age == past.tick
        assert not past.price.flags.writeable and past.low[-1] <= past.price[-1] * 1.000001 <= past.high[-1] * 1.00001
        assert view.limit_usdc == view.equity_usdc / 4 and view.vitality == 1
        if past.tick == 30:
            assert (view.size, view.width, view.may_trade) == (0.5, 0.1, False)
            assert view.lower < past.price[-1] < view.upper and 0.49 < view.held_usdc / view.limit_usdc < 0.51
            print("a mind may print")
        return bardo.Choice(0.5, 0.1, forecast=-past.probes[-1, :5])
    """
    row = run(write(body), {"clades": 2, "mind.clocks": False}).runs.iloc[0]
    assert row["counts.mints"] == 8
    assert row["metrics.forecastSkill"] < -0.1
    assert capfd.readouterr().err.count("a mind may print") == 8


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("1 / 0", r'(?s)own.py", line \d+, in decide.*ZeroDivisionError'),
        ("time.sleep(60)", r'(?s)no answer in 2s.*own.py", line \d+ in decide'),
        ("os.kill(os.getpid(), signal.SIGSEGV)", r'(?s)Segmentation fault.*own.py", line \d+ in decide'),
        ("os._exit(3)", "ended without a traceback"),
        ("return 1", "must return a bardo.Choice, and returned 1"),
        ("return bardo.Choice(forecast=[2] * 5)", "a forecast five of -1, 0 and 1"),
    ],
)
def test_a_fault_fails_its_run_and_the_others_are_kept(fault, words, capfd):
    body = f"""
        if view.past.tick == 600 and Path("ran").exists():
            Path("ran").unlink()
            {fault}
        elif view.past.tick == 600:
            Path("ran").touch()
        return bardo.Choice(1)
    """
    mind = write(body, "import os, resource, signal, time\nresource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n" + PATH)
    with pytest.raises(bardo.BardoError, match=words):
        run(mind, ALONE | {"mind.timeoutSeconds": 2}, repetitions=2, workers=1)
    assert [json.loads(file.read_text())["runId"] for file in Path("r/failures").iterdir()] == ["rep1-arm7"]
    assert len(run(mind, repetitions=2).runs) == 2
    assert "1 of 2 runs are already" in capfd.readouterr().err


def test_a_change_to_an_imported_file_reuses_no_run():
    Path("helper.py").write_text("SIZE = 1")
    mind = write("return bardo.Choice(helper.SIZE)", "import helper")
    run(mind)
    Path("helper.py").write_text("SIZE = 0.5")
    with pytest.raises(bardo.InputError, match=r"another plan: mind\.code is"):
        run(mind)


def test_opening_a_result_runs_none_of_its_code():
    run(write("return bardo.Choice()", PATH + "\nPath('imported').touch()"))
    Path("imported").unlink()
    bardo.load("r")
    bardo.command("report", results="r", format="html")
    assert not Path("imported").exists()


def test_a_mind_that_cannot_be_loaded_is_refused_with_the_reason():
    class Local(Learner):
        pass

    with pytest.raises(ValueError, match=r"top level of a \.py file"):
        run(Local)
    with pytest.raises(bardo.InputError, match=r"No such file.*absent\.py"):
        run("absent.py:Own")
    with pytest.raises(bardo.InputError, match=r"no subclass of bardo\.Mind named Other"):
        run(write("pass").replace("Own", "Other"))
    with pytest.raises(bardo.InputError, match="under if __name__"):
        run(write("pass", "bardo.run()"))
    assert not Path("r").exists()


@pytest.mark.parametrize("kind", [bardo.mind.Past, bardo.View, bardo.Choice, bardo.Birth])
def test_help_explains_every_field(kind):
    # help() shows a class's docstring, and never a string under a field.
    explained = ", ".join(re.findall(r"(?m)^([\w, ]+): ", inspect.getdoc(kind)))
    assert explained.split(", ") == list(inspect.signature(kind).parameters)
