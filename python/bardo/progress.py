"""Draws the program's progress, in a terminal or a notebook."""

import sys
from typing import NoReturn

from tqdm import tqdm


class ProgressBar:
    """One bar for each stage of a command. It draws nothing into a file or a pipe."""

    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None

    def show(self, things: str, done: int, total: int, share: float) -> None:
        count = f"{done} of {total} {things}"
        if self._bar is None:
            # A notebook's stream is no terminal, but it does redraw a line.
            watched = sys.stderr.isatty() or "ipykernel" in sys.modules
            layout = "{desc} |{bar:40}| {percentage:.0f}%, {remaining} left"
            self._bar = tqdm(
                desc=count, total=1, initial=share, bar_format=layout, leave=False, disable=not watched, miniters=0
            )
        self._bar.set_description_str(count, refresh=False)
        self._bar.update(share - self._bar.n)

    def close(self) -> None:
        """Take the bar away, until there is more progress to show."""
        if self._bar is not None:
            self._bar.close()
            self._bar = None
