import hashlib
import re
import shutil
import subprocess
from pathlib import Path

import bardo
import numpy as np
import pytest
from bardo.program import program_path


def shell(line):
    return subprocess.run([program_path(), *line.split()], capture_output=True, text=True)


def test_a_thesis_is_the_command_lines(thesis):
    flags = "--tape synthetic:shifting --repetitions 2 --duration 30 --set clades=1 --set golemsPerClade=1"
    printed = " ".join(shell(f"thesis {flags} --report json").stdout.split())
    assert f"Digest {thesis.digest}" in printed
    assert thesis.headline
    assert " ".join(thesis.headline.split()) in printed


def test_the_tables_are_of_the_same_runs(thesis):
    assert sorted(thesis.runs["arm"]) == sorted(2 * [*range(8)])
    assert hashlib.sha256("".join(thesis.runs["digest"] + "\n").encode()).hexdigest() == thesis.digest
    runs = thesis.runs.set_index("runId")
    assert thesis.generations.groupby("runId").size().to_dict() == runs["counts.births"].to_dict()
    last = thesis.series.groupby("runId")["cumulativePnlUsdc"].last()
    assert last.to_dict() == pytest.approx(runs["metrics.cumulativePnl"].to_dict())


def test_a_stored_result_opens_wherever_it_is_moved(thesis):
    shutil.copytree(thesis.folder, "moved")
    loaded = bardo.load("moved")
    assert (loaded.folder, loaded.digest) == (Path("moved").resolve(), thesis.digest)
    assert loaded.headline == thesis.headline
    assert loaded.runs.equals(thesis.runs)


def test_a_result_of_the_first_release_opens():
    shutil.unpack_archive(Path(__file__).parents[2] / "internal/dev/release/testdata/a8a19d8.zip")
    loaded = bardo.load("thesis")
    assert loaded.digest == Path("thesis.digests").read_text().split()[0]
    assert loaded.headline in repr(loaded)
    assert set(loaded.generations["runId"]) == set(loaded.runs["runId"])


def test_a_damaged_result_is_refused_and_verify_says_where(thesis):
    shutil.copytree(thesis.folder, "damaged")
    runs = Path("damaged/runs.jsonl")
    runs.write_text(runs.read_text().replace('"cumulativePnl":', '"cumulativePnl": ', 1))
    with pytest.raises(bardo.BardoError, match=r"runs\.jsonl"):
        bardo.load("damaged")
    with pytest.raises(bardo.BardoError) as failure:
        bardo.command("verify", results="damaged", sample=1)
    assert not isinstance(failure.value, bardo.InputError)
    assert failure.value.answer["mismatches"]


def test_a_result_does_not_read_the_runs_of_a_later_one():
    first = bardo.run(duration=1, out="r", series=False)
    second = bardo.run(duration=1, out="r", series=False, repetitions=2)
    assert len(second.runs) == 2
    with pytest.raises(bardo.BardoError, match="extended"):
        len(first.runs)
    with pytest.raises(bardo.BardoError, match=r"no series\.parquet"):
        len(second.series)


def test_values_reach_the_configuration_as_they_were_given():
    settings = {
        "name": 'a "b", c=é\\',
        "description": "true",
        "clades": np.int64(1),
        "alpha": np.float64(1e-5),
        "mortalConfig.phages": np.False_,
        "market": {"volatility": np.float32(0.5)},
        "agentSeed": None,
    }
    config = bardo.run(duration=1, seed=None, out=Path("-r"), set=settings, config={"seed": 7}).manifest["config"]
    assert config["mortalConfig"]["phages"] is False
    assert config["market"]["volatility"] == 0.5
    for key in ("name", "description", "clades", "alpha", "agentSeed"):
        assert config[key] == settings[key]
    assert config["seed"] == 7


def test_a_sweep_takes_lists_and_ranges():
    vary = {"market.volatility": np.array([0.3, 0.6]), "clades": "1..2", "strategyTemplate": ["momentum"]}
    cells = bardo.sweep(vary=vary, duration=1, repetitions=2, out="r").table("cells")
    assert cells[list(vary)].values.tolist() == [[v, c, "momentum"] for v in (0.3, 0.6) for c in (1, 2)]


def test_a_search_takes_a_space_and_conditions():
    vary, across = {"model.traits.risk": "0.5..2"}, {"market.edge": [0, 1], "clades": [1]}
    result = bardo.tune(vary=vary, across=across, arm=6, trials=2, repetitions=1, holdout=1, duration=1, out="r")
    assert [cell["values"] for cell in result.report["cells"]] == [["0", "1"], ["1", "1"]]
    assert result.runs["runId"].iloc[-1] == "rep1-cell1-best-arm6"
    assert (result.folder / "best-cell1-arm6.yaml").exists()


def test_an_ablation_takes_a_list(small):
    result = bardo.ablation(mechanism=["dreams", "phages"], out="r", **small)
    assert set(result.runs["arm"]) == {"control", "no-dreams", "no-phages", "no-dreams-no-phages"}


def test_arms_may_be_files_or_dicts(small):
    Path("usual.yaml").write_text("{}")
    result = bardo.compare("usual.yaml", {"gentle": {"model": {"phages": {"penalty": 0.1}}}}, out="r", **small)
    assert list(result.runs["arm"].unique()) == ["usual", "gentle"]
    with pytest.raises(bardo.InputError, match=r'^bad\.json:1: unknown key "modle"'):
        bardo.compare({"good": {}, "bad": {"modle": {}}})
    with pytest.raises(ValueError, match="slash"):
        bardo.compare({"a": {}, "../b": {}})


def test_every_simulating_command_is_a_function():
    commands = re.findall(r"(?m)^  ([a-z-]+)  ", shell("--help").stdout)
    simulating = {name for name in commands if re.search(r"(?m)^ +--series", shell(f"{name} --help").stdout)}
    assert simulating == {name for name, value in vars(bardo).items() if isinstance(value, bardo.Experiment)}


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        ({"set": {"repetitons": 3}}, "--set repetitons=3"),
        ({"tape": "absent"}, "--tape absent"),
        ({"x_y": 1}, "--x-y=1"),
    ],
)
def test_an_error_has_the_programs_words(flags, line):
    with pytest.raises(bardo.InputError) as refusal:
        bardo.thesis(**flags)
    assert shell(f"thesis {line}").stderr == f"bardo: {refusal.value}\n"


def test_a_warning_is_pythons():
    with pytest.warns(bardo.BardoWarning, match="^The market is generated"):
        bardo.run(duration=1, out="r")


def test_a_dry_run_is_no_result():
    with pytest.raises(bardo.InputError, match=r"bardo\.command"):
        bardo.run(dry_run=True)
    assert bardo.command("run", dry_run=True, duration=1, repetitions=3)["runs"] == 3
