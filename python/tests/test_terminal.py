"""What someone who watches a script sees, and what happens when they stop it."""

import fcntl
import os
import pty
import re
import signal
import struct
import subprocess
import sys
import termios
from pathlib import Path

import bardo
import pytest

# It would take many minutes, so that it is surely under way when it is stopped.
LONG = "import bardo; bardo.run(repetitions=100_000, duration=10, workers=1, out='r')"
A_RUN_IS_DONE = r"[1-9]\d* of 100000 runs"


@pytest.fixture
def watched():
    """A script in a terminal of its own, once its bar shows a finished run."""
    screen, terminal = pty.openpty()
    size = struct.pack("4H", 40, 100, 0, 0)
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, size)
    # A job in the background inherits a SIGINT that is ignored.
    script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); " + LONG
    with subprocess.Popen([sys.executable, "-c", script], stderr=terminal, start_new_session=True) as process:
        os.close(terminal)
        try:
            read_until(screen, A_RUN_IS_DONE)
            yield process, screen
        finally:
            process.kill()
            os.close(screen)


def read_until(screen, pattern):
    seen = b""
    while not re.search(pattern.encode(), seen):
        try:
            seen += os.read(screen, 4096)
        except OSError:
            pytest.fail(f"the script ended without {pattern}: {seen!r}")


@pytest.mark.parametrize("send", [os.killpg, os.kill], ids=["by a terminal", "by a notebook"])
def test_ctrl_c_keeps_the_finished_runs(watched, send):
    process, screen = watched
    send(process.pid, signal.SIGINT)
    read_until(screen, "KeyboardInterrupt: interrupted")
    assert process.wait() == -signal.SIGINT
    assert bardo.command("run", repetitions=100_000, duration=10, out="r", dry_run=True)["saved"] > 0


def test_the_program_ends_with_a_script_that_is_killed(watched):
    process, _ = watched
    process.kill()
    # The program holds this lock as long as it lives.
    with Path("r/.lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
    assert not Path("r/report.json").exists()


def test_a_bar_is_drawn_in_a_notebook_and_not_in_a_log(capsys, monkeypatch):
    bardo.run(duration=1, out="a")
    assert capsys.readouterr() == ("", "")
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    bardo.run(duration=1, out="b")
    assert "\r0 of 1 runs" in capsys.readouterr().err
