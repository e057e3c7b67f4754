"""Runs the bardo program, and turns what it says into values, warnings and exceptions."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterable
from contextlib import closing
from importlib import metadata
from pathlib import Path
from typing import Any

from bardo.arguments import Argument, Value, spell_arguments, spell_flags
from bardo.progress import ProgressBar

_BAD_INPUT, _INTERRUPTED = 2, 130

# The program gets a process group of its own. Otherwise a terminal's Ctrl-C would reach it twice, once
# by itself and once passed on, and it takes a second signal as the order to stop without saving.
if sys.platform == "win32":
    _INTERRUPT, _OWN_GROUP = signal.CTRL_BREAK_EVENT, subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _INTERRUPT, _OWN_GROUP = signal.SIGINT, 0


class BardoError(Exception):
    """A command failed. The message is the program's own."""

    answer: Any = None
    """What it printed all the same, as verify does with its mismatches."""


class InputError(BardoError, ValueError):
    """A command refused its flags or its files, and wrote nothing."""


class BardoWarning(UserWarning):
    """A warning of the program's, such as that an experiment has little power."""


def program_path() -> str:
    """Return the program that BARDO_PROGRAM names, or else the one that was installed with this package."""
    if chosen := os.environ.get("BARDO_PROGRAM"):
        return chosen
    for file in metadata.files("bardo-sim") or []:
        if file.name in ("bardo", "bardo.exe"):
            return str(Path(file.locate()).resolve())
    raise BardoError("bardo-sim was installed without its program: install it again, or set BARDO_PROGRAM")


def command(name: str, /, *arguments: Argument, **flags: Value) -> Any:
    """Run any command, and return its JSON: command("verify", results="r", sample=4)."""
    if "BARDO_WORKER" in os.environ:
        raise BardoError('each run imports its mind\'s file, so put experiments there under if __name__ == "__main__":')
    # Opening a result, which may be a stranger's, runs no mind that it names.
    python = {} if name == "report" else {"BARDO_PYTHON": sys.executable}
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        scratch = Path(folder)
        line = [program_path(), *name.split(), "--json", "--progress", *spell_flags(flags, scratch)]
        line += ["--", *spell_arguments(arguments, scratch)]
        with (
            closing(_Listener(scratch)) as listener,
            subprocess.Popen(
                line,
                env=python | os.environ,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
                creationflags=_OWN_GROUP,
            ) as process,
        ):
            _attend(process, listener)
        output.seek(0)
        printed = output.read()
    if process.returncode == 0:
        return json.loads(printed)
    if process.returncode == _INTERRUPTED:
        raise KeyboardInterrupt(listener.complaint)
    # Go's runtime also ends with status 2 when it crashes, but without a complaint of Bardo's.
    kind = InputError if process.returncode == _BAD_INPUT and listener.complaint else BardoError
    error = kind(listener.complaint or f"bardo ended with status {process.returncode}")
    if printed and listener.complaint:
        error.answer = json.loads(printed)
    raise error


class _Listener(ProgressBar):
    """Sorts the lines of the program's standard error."""

    def __init__(self, scratch: Path) -> None:
        super().__init__()
        self.scratch = f"{scratch}{os.sep}"
        self.complaint = ""

    def hear(self, lines: Iterable[str]) -> None:
        for line in lines:
            line = line.rstrip("\n").replace(self.scratch, "")
            if line.startswith("progress: "):
                self.show(**json.loads(line.removeprefix("progress: ")))
            elif self.complaint:
                self.complaint += "\n" + line
            elif line.startswith("bardo: "):
                self.complaint = line.removeprefix("bardo: ")
            elif line.startswith("warning: "):
                self.close()
                warnings.warn_explicit(line.removeprefix("warning: "), BardoWarning, "bardo", 0, registry=_warned)
            else:
                self.close()
                print(line, file=sys.stderr)


# Python shows each warning once, however many experiments a loop runs.
_warned: dict[Any, Any] = {}


def _attend(process: "subprocess.Popen[str]", listener: _Listener) -> None:
    """Listen until the program ends. Whatever cuts that short, the program first saves its work and stops."""
    assert process.stderr
    try:
        listener.hear(process.stderr)
    except BaseException as error:
        try:
            process.send_signal(_INTERRUPT)
            listener.hear(line for line in process.stderr if not line.startswith("warning: "))
            process.wait()
        finally:
            process.kill()
        if isinstance(error, KeyboardInterrupt) and listener.complaint:
            raise KeyboardInterrupt(listener.complaint) from None
        raise
