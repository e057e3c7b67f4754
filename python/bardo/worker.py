"""Serves one run's minds to the program, whose scenarios/internal/bridge lays out the messages."""

import base64
import faulthandler
import hashlib
import json
import math
import os
import pickle
import random
import signal
import site
import struct
import sys
import sysconfig
import traceback
from io import BufferedReader, BufferedWriter
from pathlib import Path
from types import ModuleType

import numpy as np

from bardo.mind import PROBES, Birth, Choice, Mind, Past, View

_HEADER, _LESSON, _VIEW, _CHOICE = map(struct.Struct, ("<BI", "<3d", "<13d", "<2d2?5B"))
_SERIES = len(Past._fields) - 2
_FRAME = _SERIES + len(PROBES)
_ANSWER = 0
_LEVELS: dict[float, int] = {-1: 1, 0: 2, 1: 3}
_NO_FORECAST = (0,) * 5


def _load(name: str) -> type[Mind]:
    file, _, class_name = name.rpartition(":")
    path = Path(file).resolve()
    module = sys.modules["__mind__"] = ModuleType("__mind__")
    module.__file__ = str(path)
    sys.path.insert(0, str(path.parent))
    # An import could take stale bytecode for the source that is hashed.
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    mind = getattr(module, class_name, None)
    if not (isinstance(mind, type) and issubclass(mind, Mind)):
        raise TypeError(f"{file} has no subclass of bardo.Mind named {class_name}")
    return mind


def _code() -> str:
    """Hash every file that has been imported, but for Python's, Bardo's and those of installed packages."""
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    folders.append(os.path.dirname(__file__))
    installed = tuple(os.path.join(place(folder), "") for folder in folders for place in (str, os.path.realpath))
    digest = hashlib.sha256()
    for name, module in sorted(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if name == "__mind__" or (not file.startswith(installed) and os.path.isfile(file)):
            digest.update(hashlib.sha256(Path(file).read_bytes()).digest())
    return digest.hexdigest()[:16]


def _seed_globals(seed: int) -> None:
    """Libraries draw from these when they are given no generator."""
    random.seed(seed)
    np.random.seed(seed % 2**32)


class _Run:
    def __init__(self, species: type[Mind]) -> None:
        self.species = species
        self.minds: dict[float, Mind] = {}
        # The first columns of this hold the frames that have come.
        self.frames, self.filled = np.empty((_FRAME, 0)), 0
        self.shown = self.frames

    def birth(self, body: bytes) -> bytes:
        b = json.loads(body)
        _seed_globals(b["seed"])
        testament = pickle.loads(base64.b64decode(b["testament"])) if b["testament"] else None
        generator = np.random.default_rng(b["seed"])
        params = {name: float(value) for name, value in (b["params"] or {}).items()}
        self.minds[b["id"]] = self.species(Birth(b["generation"], generator, params, testament))
        return b"{}"

    def lesson(self, body: bytes) -> bytes:
        tick, known, fresh = map(int, _LESSON.unpack_from(body))
        if fresh:
            self._extend(body, fresh)
        # Clades take turns, so this one may be behind the frames that have come.
        frames = self.shown[:, :known]
        past = Past._make((tick, *map(frames.__getitem__, range(_SERIES)), frames[_SERIES:].T))
        minds, views = [], []
        for row in _VIEW.iter_unpack(body[_LESSON.size + 8 * _FRAME * fresh :]):
            minds.append(self.minds[row[0]])
            views.append(View._make((past, int(row[1]), row[2] > 0, *row[3:])))
        choices = self.species.decide_all(minds, views)
        if len(choices) != len(minds):
            raise ValueError(f"decide_all gave {len(choices)} choices for {len(minds)} minds")
        return b"".join(map(_pack, choices))

    def _extend(self, body: bytes, fresh: int) -> None:
        start, self.filled = self.filled, self.filled + fresh
        if self.filled > self.frames.shape[1]:
            self.frames = np.pad(self.frames, ((0, 0), (0, self.filled)))
            self.shown = self.frames.view()
            self.shown.flags.writeable = False
        arrived = np.frombuffer(body, "<f8", fresh * _FRAME, _LESSON.size)
        self.frames[:, start : self.filled] = arrived.reshape(fresh, _FRAME).T

    def testament(self, body: bytes) -> bytes:
        return b'"%s"' % base64.b64encode(pickle.dumps(self.minds[int(body)].testament()))

    def end(self, body: bytes) -> bytes:
        measures = self.minds.pop(int(body)).measures()
        return json.dumps({name: float(x) for name, x in measures.items() if math.isfinite(x)}).encode()


def _pack(choice: object) -> bytes:
    if not isinstance(choice, Choice):
        raise TypeError(f"decide must return a bardo.Choice, and returned {choice!r}")
    size, width, keep, resign, forecast = choice
    try:
        levels = _NO_FORECAST if forecast is None else [_LEVELS[level] for level in forecast]
        return _CHOICE.pack(size, width, keep, resign, *levels)
    except (KeyError, struct.error):
        raise ValueError(f"size and width must be numbers, and a forecast five of -1, 0 and 1: {choice}") from None


def _serve(name: str, messages: BufferedReader, answers: BufferedWriter) -> None:
    def answer(body: bytes) -> None:
        answers.write(_HEADER.pack(_ANSWER, len(body)) + body)
        answers.flush()

    _seed_globals(0)
    run = _Run(_load(name))
    params = {key: float(value) for key, value in run.species.defaults.items()}
    answer(json.dumps({"code": _code(), "params": params}, allow_nan=False).encode())
    handlers = dict(enumerate((run.birth, run.lesson, run.testament, run.end), start=_ANSWER + 1))
    while header := messages.read(_HEADER.size):
        kind, size = _HEADER.unpack(header)
        answer(handlers[kind](messages.read(size)))


def _main(name: str) -> None:
    # The pipes move out of the way, so that a mind's print goes to standard error and its input finds nothing.
    with open(os.dup(0), "rb") as messages, open(os.dup(1), "wb") as answers:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        # Ctrl-C is for the program to act on. A crash, or its signal for a hang, sends it the traceback.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        faulthandler.enable(answers)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGTERM, answers, chain=True)
        try:
            _serve(name, messages, answers)
        except BaseException:
            answers.write(traceback.format_exc().encode(errors="replace"))
            answers.flush()
            # Threads that the mind began must not keep the process.
            os._exit(1)


if __name__ == "__main__":
    _main(sys.argv[1])
