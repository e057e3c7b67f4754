"""Puts the program, and the licences of all that is linked into it, in the wheel.

make dist has built them already, and sets BARDO_STAGE, BARDO_PLATFORM and BARDO_VERSION.
Otherwise Go builds them here, from the repository around this folder.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilderConfig

REPOSITORY = Path(__file__).resolve().parent.parent
STAMPED = "github.com/bardo-sim/bardo/internal/base/build"

# The program links no C library, so it runs on any Linux. Go sets the oldest macOS.
TAGS = {
    "linux/amd64": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


def git(*arguments: str) -> str:
    """Return Git's answer, or nothing outside a checkout."""
    if not (REPOSITORY / ".git").exists():
        return ""
    return subprocess.check_output(["git", *arguments], cwd=REPOSITORY, text=True).strip()


def python_version(release: str) -> str:
    """Spell v1.2.3 as 1.2.3, v1.2.3-4-gabc as 1.2.3+4.gabc, and a bare commit as 0+abc."""
    tag = re.match(r"v(\d+(\.\d+)*)", release)
    number, rest = (tag[1], release[tag.end() :]) if tag else ("0", release)
    local = ".".join(re.findall(r"[0-9A-Za-z]+", rest))
    return f"{number}+{local}" if local else number


RELEASE = os.environ.get("BARDO_VERSION") or git("describe", "--tags", "--always", "--dirty") or "(devel)"
__version__ = python_version(RELEASE)


class ProgramHook(BuildHookInterface[WheelBuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if "BARDO_STAGE" in os.environ:
            stage, platform = Path(os.environ["BARDO_STAGE"]), os.environ["BARDO_PLATFORM"]
        else:
            # The folder is removed when the hook is, which is after the wheel is written.
            self.scratch = tempfile.TemporaryDirectory()
            stage = Path(self.scratch.name)
            platform = build_program(stage)
        program = "bardo.exe" if platform.startswith("windows/") else "bardo"
        build_data["shared_scripts"][str(stage / program)] = program
        build_data["extra_metadata"][str(stage / "third-party")] = "third-party"
        build_data["pure_python"] = False
        if platform in TAGS:
            build_data["tag"] = f"py3-none-{TAGS[platform]}"
        else:
            build_data["infer_tag"] = True


def build_program(stage: Path) -> str:
    """Build for this machine, and return its platform."""
    if not shutil.which("go"):
        raise RuntimeError("Bardo needs Go to install from its source: get it at https://go.dev/dl, or install a wheel")
    platform = "/".join(subprocess.check_output(["go", "env", "GOHOSTOS", "GOHOSTARCH"], text=True).split())
    stamp = f"-X {STAMPED}.release={RELEASE} -X {STAMPED}.commit={git('rev-parse', 'HEAD')}"
    subprocess.check_call(
        ["go", "run", "./internal/dev/dist", "-stage", stage, RELEASE, stamp, platform], cwd=REPOSITORY
    )
    return platform
