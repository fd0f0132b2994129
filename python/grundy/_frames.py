"""Tables as pandas frames. The command line never pays for importing pandas."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from . import _native

if TYPE_CHECKING:
    import pandas as pd

# These hold names, forms and exact fractions, even where they look like numbers.
_TEXT = {
    *("game", "sequence", "status", "outcome", "position", "about"),
    *("value", "reduced", "left_stop", "right_stop", "temperature"),
}


def frame(csv: bytes) -> pd.DataFrame:
    """A column of integers is int64; Int64 if some are absent; Python integers past 64 bits."""
    import pandas as pd

    table = pd.read_csv(
        io.BytesIO(csv),
        dtype=dict.fromkeys(_TEXT, "str"),
        keep_default_na=False,
        na_values=[""],
        dtype_backend="numpy_nullable",
        low_memory=False,
    )
    for name in table.columns.difference(list(_TEXT)):
        column = table[name]
        if table.empty or column.dtype == "Int64":
            table[name] = column if column.hasnans else column.astype("int64")
        else:
            texts = pd.read_csv(io.BytesIO(csv), usecols=[name], dtype="str")[name]
            table[name] = texts.astype(object).map(_native.integer, na_action="ignore")
    return table
