"""A results folder, as DataFrames."""

from __future__ import annotations

import json
from functools import cached_property
from pathlib import Path
from typing import Any

from bardo.arguments import FilePath
from bardo.frames import pd
from bardo.program import BardoError, command


class Result:
    """A finished experiment. Each table is read from its folder when it is first used.

    report: what the command prints with --json, which is the verdicts and the evidence for them.
    manifest: the plan, with every key of the configuration resolved.
    folder: where the files are.
    """

    def __init__(self, report: dict[str, Any]) -> None:
        self.report = report
        self.folder = Path(report["folder"]).resolve()
        self.manifest = self._read_manifest()

    @property
    def headline(self) -> str:
        """The conclusion, in words."""
        return str(self.report["headline"])

    @property
    def digest(self) -> str:
        """A hash of all that happened. One seed gives one digest."""
        return str(self.report["digest"])

    @cached_property
    def runs(self) -> pd.DataFrame:
        """A row for each run, with columns such as arm, unit and metrics.cumulativePnl."""
        with self._file("runs.jsonl").open(encoding="utf-8") as lines:
            return pd.json_normalize([json.loads(line) for line in lines])

    @cached_property
    def series(self) -> pd.DataFrame:
        """A row for each run at each measurement. runId joins it to the runs."""
        return pd.read_parquet(self._file("series.parquet"))

    @cached_property
    def generations(self) -> pd.DataFrame:
        """A row for each Golem: its birth, its death and what it learned."""
        return pd.read_parquet(self._file("generations.parquet"))

    def table(self, name: str) -> pd.DataFrame:
        """Read a table that only some commands leave, such as a sweep's "cells" or "verdicts"."""
        return pd.read_csv(self._file(f"{name}.csv"))

    def __repr__(self) -> str:
        return f"{self.headline}\n\nDigest  {self.digest}\nResults {self.folder}"

    def _read_manifest(self) -> dict[str, Any]:
        return dict(json.loads((self.folder / "manifest.json").read_bytes()))

    def _file(self, name: str) -> Path:
        if self._read_manifest().get("assembled") != self.manifest.get("assembled"):
            raise BardoError(f"{self.folder} has been extended or replaced since: bardo.load opens it as it is now")
        if not (self.folder / name).exists():
            raise BardoError(f"{self.folder} has no {name}")
        return self.folder / name


def load(folder: FilePath) -> Result:
    """Open a stored result. The program checks its checksums, and simulates nothing."""
    return Result(command("report", results=folder, format="json"))
