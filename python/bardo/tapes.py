"""Market data."""

from pathlib import Path

from bardo.arguments import Argument, FilePath, Value
from bardo.program import command


def tape(*data: Argument, out: FilePath, **flags: Value) -> Path:
    """Make a tape from a DataFrame, or from files, as "bardo tape import" does. Return its path.

    The times may be the frame's index or one of its columns. The import's flags are keywords, as in
    columns={"time": "When", "close": "Mid"}. A frame has no file name to tell its asset, so give
    asset="BTC" for any but ETH.
    """
    command("tape import", *data, out=out, **flags)
    return Path(out)
