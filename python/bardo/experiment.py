"""The commands that simulate."""

from dataclasses import dataclass

from bardo.arguments import Argument, Value
from bardo.program import InputError, command
from bardo.result import Result


@dataclass(frozen=True)
class Experiment:
    """A simulating command. Call it with the command's files, and with its flags as keywords.

    bardo.run(tape="eth.parquet", from_="2025-04-01", set={"market.volatility": 0.8}, series=False)
    bardo.sweep(vary={"market.edge": [0, 0.25], "market.shiftDays": "5..20:5"}, arm=[6, 7])
    bardo.compare({"usual": {}, "gentle": {"model": {"phages": {"penalty": 0.1}}}})
    """

    name: str

    def __call__(self, /, *files: Argument, **flags: Value) -> Result:
        for flag in ("dry_run", "shard"):
            if flags.get(flag):
                raise InputError(f'{flag} gives no result to read: use bardo.command("{self.name}", {flag}=...)')
        return Result(command(self.name, *files, **flags))
