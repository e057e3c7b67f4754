import bardo
import pytest


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """Each test works in an empty folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def small():
    """The flags of the least experiment that has two arms."""
    return {"repetitions": 2, "duration": 30, "report": "json", "set": {"clades": 1, "golemsPerClade": 1}}


@pytest.fixture(scope="session")
def thesis(small, tmp_path_factory):
    return bardo.thesis(tape="synthetic:shifting", out=tmp_path_factory.mktemp("thesis"), **small)
