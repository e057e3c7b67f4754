"""pandas, imported when it is first used. Each run of a mind imports this package, and has no use for it."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd
else:

    class _Pandas:
        def __getattr__(self, name):
            return getattr(importlib.import_module("pandas"), name)

    pd = _Pandas()

__all__ = ["pd"]
