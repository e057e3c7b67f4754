"""Spells Python's values as a command line."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Any, TypeAlias

from bardo.frames import pd
from bardo.mind import Mind, locate

FilePath: TypeAlias = str | os.PathLike[str]
Value: TypeAlias = bool | float | date | FilePath | type[Mind] | Mapping[str, "Value"] | Iterable["Value"] | None
"""What a flag or a key may be given."""
Argument: TypeAlias = "FilePath | Mapping[str, Mapping[str, Value]] | pd.DataFrame | pd.Series"
"""A word, a path, configurations by name, or market data."""


def spell_flags(flags: Mapping[str, Value], scratch: Path) -> Iterator[str]:
    """Spell allow_coarse=True as --allow-coarse=true, and from_ as --from. None leaves a flag out."""
    for keyword, value in flags.items():
        flag = "--" + keyword.rstrip("_").replace("_", "-")
        if value is None:
            continue
        if flag == "--mind":
            yield f"--set=mind.name={_text(value)}"
        elif not isinstance(value, Mapping):
            yield f"{flag}={_commas(value)}"
        elif flag == "--config":
            yield f"{flag}={_write_config(value, scratch / 'config')}"
        elif flag == "--set":
            yield from (f"{flag}={key}={_text(item)}" for key, item in value.items())
        elif flag in ("--vary", "--across"):
            yield from (f"{flag}={key}={_commas(items, quote=True)}" for key, items in value.items())
        else:
            yield f"{flag}={_commas([f'{key}={_text(item)}' for key, item in value.items()])}"


def spell_arguments(arguments: Iterable[Argument], scratch: Path) -> Iterator[str]:
    """Give each path as it is, and write what is in memory to a file."""
    for argument in arguments:
        if isinstance(argument, pd.DataFrame | pd.Series):
            yield _write_frame(pd.DataFrame(argument), scratch / "DataFrame")
        elif isinstance(argument, Mapping):
            for name, config in argument.items():
                if not isinstance(config, Mapping) or Path(name).name != name:
                    raise ValueError(f"{name!r} must be a name without a slash, and hold a dict of configuration keys")
                yield _write_config(config, scratch / f"{name}.json")
        else:
            yield os.fspath(argument)


def _write_config(config: Mapping[str, Value], path: Path) -> str:
    with path.open("x", encoding="utf-8") as file:
        file.write(_json(config))
    return str(path)


def _write_frame(frame: "pd.DataFrame", path: Path) -> str:
    # An index of row numbers is no data, and one of times is.
    numbered = frame.index.name is None and pd.api.types.is_integer_dtype(frame.index)
    frame.to_csv(path, index=not numbered, mode="x")
    return str(path)


def _plain(value: object) -> Any:
    """Turn a mind, a path, a date, or a value of NumPy's or pandas' into one that JSON has."""
    if isinstance(value, type) and issubclass(value, Mind):
        return locate(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, date):
        return value.isoformat()
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"Bardo takes no {type(value).__name__}: {value!r}")


def _json(value: object) -> str:
    return json.dumps(value, default=_plain, ensure_ascii=False)


def _text(value: object) -> str:
    value = _plain(value)
    return value if isinstance(value, str) else _json(value)


def _commas(value: object, *, quote: bool = False) -> str:
    value = _plain(value)
    return ",".join(map(_json if quote else _text, value)) if isinstance(value, list) else _text(value)
