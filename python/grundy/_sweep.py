"""Many games at once, on this machine or on a Dask cluster."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import Effort, effort, kind, optional_count, spelled
from ._frames import frame
from ._results import Check, Fit, exact

if TYPE_CHECKING:
    import pandas as pd
    from distributed import Client

# More shards than threads, so that a lost worker costs little and a slow one holds nobody up.
_SHARDS_PER_THREAD = 8


class Sweep:
    """Some games in a fixed order. Give one of:

    - `family` with a keyword for each parameter, nested as typed: `"a,b", a=range(1, 9),
      b="a+1..20"`. A `range` leaves out its end, as always; text includes both ends. Any
      other list of values may have up to 10,000.
    - `max`, for every set of moves up to it, with `size` for sets of that many moves.
    - `games`, a list of names or sets.
    - `codes`, for every octal code of up to that many places.

    `where` keeps the rows in which an expression holds, and `both` adds the period of the outcomes.
    `to` is the last heap of a self-interest game. With a Dask `client` the games are cut into
    `shards`, and the result is the same, row for row.
    """

    def __init__(
        self,
        family: str | None = None,
        *,
        size: int | None = None,
        max: int | None = None,
        games: Iterable[str | Iterable[int]] | None = None,
        codes: int | None = None,
        where: str | None = None,
        both: bool = False,
        outcomes: bool = False,
        misere: bool = False,
        to: int | None = None,
        client: Client | None = None,
        shards: int | None = None,
        threads: int | None = None,
        limit: int | None = None,
        memory: int | None = None,
        reference: bool = False,
        **parameters: str | Iterable[int],
    ) -> None:
        for name in filter(lambda name: len(name) > 1, parameters):
            raise TypeError(f"unexpected keyword argument {name!r}; a parameter is one letter")
        if family is not None and not isinstance(family, str):
            raise ValueError('a family is text, such as "2,5,c"; a list goes in games=[...]')
        if isinstance(games, str):
            raise ValueError("games is a list of games; write games=[...]")
        self._subject = family or (f"sets of moves up to {max}" if max else "the games")
        self._arguments: dict[str, Any] = {
            "family": family,
            "loops": [f"{name}={_values(values)}" for name, values in parameters.items()],
            "size": optional_count(size, "size"),
            "max": optional_count(max, "max"),
            "games": None if games is None else list(map(spelled, games)),
            "codes": optional_count(codes, "codes"),
            "filter": where,
            "sequence": kind(outcomes, misere),
            "both": both,
            "last_heap": optional_count(to, "to"),
        }
        self._native = _native.Sweep(self._arguments)
        self._effort = Effort(threads=threads, limit=limit, memory=memory, reference=reference)
        self._client, self._shards = client, optional_count(shards, "shards")

    def rows(self) -> pd.DataFrame:
        """A row for each game. Look at `status`: only a proved period holds for every heap."""
        return self._frame("rows")

    def records(self) -> pd.DataFrame:
        """For each largest move, the first row with the longest proved period."""
        return self._frame("records")

    def summary(self) -> dict[str, Any]:
        """Sums and maxima of the proved preperiods and periods, without keeping the rows."""
        totals: dict[str, Any] = json.loads(self._run("summary"))
        return totals | {name: exact(totals[name]) for name in ["preperiod_sum", "period_sum"]}

    def check(self, conjecture: str) -> Check:
        """Tests an expression such as `"period <= 2c"`, and keeps the first counterexamples."""
        import pandas as pd

        fields = json.loads(self._run("check", conjecture))
        return Check(**fields | {"counterexamples": pd.DataFrame(fields["counterexamples"])})

    def fit(self) -> Fit:
        """Formulas for the period and the preperiod of a family with one parameter."""
        if self._client is not None:
            raise ValueError("a fit runs on this machine; leave out client")
        return Fit._of(self._native.fit(effort(self._effort)), self._subject)

    def _frame(self, view: str) -> pd.DataFrame:
        table = frame(self._run(view))
        table.attrs["subject"] = self._subject
        return table

    def _run(self, view: str, conjecture: str = "") -> bytes:
        if self._client is None:
            return self._native.run((view, conjecture), effort(self._effort))
        threads = sum(self._client.nthreads().values())
        total = self._shards or _SHARDS_PER_THREAD * (threads or 1)
        # Dask gives a task one of its threads.
        bounds = self._effort | Effort(threads=self._effort["threads"] or 1)
        job = self._arguments, (view, conjecture), bounds, total
        futures = self._client.map(_Shard(*job), range(1, total + 1), key="grundy", pure=False)
        try:
            return _native.merge(self._client.gather(futures), effort(self._effort))
        finally:
            self._client.cancel(futures)


class _Shard:
    """What a worker needs to do any one shard."""

    def __init__(
        self, arguments: dict[str, Any], view: tuple[str, str], bounds: Effort, total: int
    ) -> None:
        self.arguments, self.view, self.bounds, self.total = arguments, view, bounds, total

    def __call__(self, index: int) -> bytes:
        sweep = _native.Sweep(self.arguments)
        return sweep.shard(self.view, index, self.total, effort(self.bounds))


def _values(values: str | Iterable[int]) -> str:
    """The values of a parameter, as they follow `--for`."""
    if isinstance(values, range) and values and values.step == 1:
        return f"{values[0]}..{values[-1]}"
    return spelled(values)


def sweep(
    family: str | None = None,
    *,
    size: int | None = None,
    max: int | None = None,
    client: Client | None = None,
    **options: Any,
) -> pd.DataFrame:
    """A row for each game, as in `sweep(size=3, max=64)` or `sweep("2,5,c", c=range(8, 100))`.

    The arguments are those of `Sweep`, which also gives records, summaries and checks.
    """
    return Sweep(family, size=size, max=max, client=client, **options).rows()


def fit(family: str, **options: Any) -> Fit:
    """Formulas for a one-parameter family, as in `fit("2,5,c", c=range(8, 401))`.

    The arguments are those of `Sweep`.
    """
    return Sweep(family, **options).fit()
