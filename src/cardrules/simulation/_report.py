"""The report of a run."""

from collections.abc import Mapping
from functools import partial
from math import isfinite
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from attrs import asdict, field, frozen
from numpy.typing import NDArray

from cardrules._rules.table_rules import TableRules
from cardrules._values.extras import needs_extra
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import AmountLike, Money, format_money, to_amount
from cardrules._values.outcome import Outcome
from cardrules.simulation import _ledger as ledger
from cardrules.simulation._counting import TRUE_COUNTS
from cardrules.simulation._estimate import Estimate, estimate_of
from cardrules.simulation._job import Job, checked_rounds
from cardrules.simulation._risk import risk_of_ruin

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PATHS = 20
PATH_ROUNDS = 10_000
_PATH_POINTS = 200
_RAREST_COUNT = 0.001
"""Rarer counts are left out of the text and the plot, where their noise would drown the rest."""


@frozen(kw_only=True, repr=False)
class Report:
    """What ``simulate`` found. Amounts are in the money of the bets, summed over the boxes."""

    rules: TableRules
    boxes: int
    bet: Money
    """The opening bet on each box, before any ramp."""
    strategy: str = "basic strategy"
    """How the hands were played, in words."""
    ran_on: Literal["kernel", "engine"]
    engine_reason: str | None
    """Why the kernel could not play, if it did not."""
    main: Estimate
    """The main wager, with its doubles, splits and insurance."""
    side_bets: Mapping[str, Estimate]
    overall: Estimate
    """The main wager and the side bets together."""
    by_count: Mapping[int, Estimate]
    """The main wager by the true count before the deal. Empty without counting."""
    outcomes: Mapping[Outcome, float]
    """The share of hands that ended each way."""
    _paths: tuple[tuple[float, ...], ...] = field(alias="paths")
    _path_step: int = field(alias="path_step")

    @property
    def rounds(self) -> int:
        """How many rounds were played."""
        return self.main.rounds

    @property
    def house_edge(self) -> float:
        """What the main wager lost per unit of opening bet: 0.004 is 0.4%."""
        return self.main.house_edge

    @property
    def standard_error(self) -> float:
        """Of the house edge, from the spread between shoes. Infinite with only one shoe."""
        return self.main.standard_error

    @property
    def deviation(self) -> float:
        """The standard deviation of a round's main wagers, in average opening bets of a round."""
        return self.main.deviation

    def risk_of_ruin(self, bankroll: AmountLike, rounds: int | None = None) -> float:
        """The chance that one bankroll behind every wager is lost, ever or within some rounds.

        It is the diffusion formula on this run's mean and deviation, so it is as uncertain as the
        edge, and suits bankrolls of many bets.
        """
        overall = self.overall
        return risk_of_ruin(
            float(to_amount(bankroll, "the bankroll")),
            mean=overall.net / overall.rounds,
            deviation=overall.deviation * overall.staked / overall.rounds,
            rounds=None if rounds is None else checked_rounds(rounds),
        )

    def plot(self, path: str | PathLike[str] | None = None) -> "Figure":
        """Draw bankroll paths and any edge by true count, and save them if a path is given."""
        with needs_extra("simulation"):
            from cardrules.simulation._plot import draw, save  # matplotlib is slow to import.

        figure = draw(self._title(), self._common_counts(), self._paths, self._path_step)
        if path is not None:
            save(figure, path)
        return figure

    def to_data(self) -> dict[str, Any]:
        """The report as plain values for ``json.dumps``. An unknown standard error is ``None``."""
        return {
            "rules": self.rules.name,
            "boxes": self.boxes,
            "bet": format_money(self.bet),
            "strategy": self.strategy,
            "ran_on": self.ran_on,
            "engine_reason": self.engine_reason,
            **_data_of(self.main),
            "outcomes": {outcome.value: share for outcome, share in self.outcomes.items()},
            "side_bets": {name: _data_of(found) for name, found in self.side_bets.items()},
            "overall": _data_of(self.overall),
            "by_count": {str(count): _data_of(found) for count, found in self.by_count.items()},
        }

    def __str__(self) -> str:
        shares = (f"{outcome} {share:.2%}" for outcome, share in self.outcomes.items() if share)
        lines = [
            f"{self._title()} on the {self.ran_on}"
            + (f", because {self.engine_reason}" if self.engine_reason else ""),
            f"House edge: {self.main}",
            f"Deviation of a round: {self.deviation:.4f} bets",
            f"Hands: {', '.join(shares)}",
            f"Strategy: {self.strategy}",
            *(f"Side bet {name}: {found}" for name, found in self.side_bets.items()),
        ]
        if self.by_count:
            lines.append("True count   Rounds           House edge")
        for count, found in self._common_counts().items():
            lines.append(f"{count:>10}  {found.rounds / self.rounds:>7.2%}  {found!s:>19}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Report of {self._title()}, house edge {self.main}>"

    def _common_counts(self) -> dict[int, Estimate]:
        least = _RAREST_COUNT * self.rounds
        return {count: found for count, found in self.by_count.items() if found.rounds >= least}

    def _title(self) -> str:
        rounds = f"{self.rounds:,} round{'s' * (self.rounds != 1)}"
        return f"{self.rules.name}: {rounds}"


def _data_of(estimate: Estimate) -> dict[str, float | None]:
    return {name: value if isfinite(value) else None for name, value in asdict(estimate).items()}


def report_of(job: Job, tally: ledger.Tally, engine_reason: str | None) -> Report:
    accounts = tally.accounts
    by_count = zip(TRUE_COUNTS, accounts[ledger.FIRST_COUNT : ledger.FIRST_SIDE_BET], strict=True)
    side_bets = zip(job.side_bets, accounts[ledger.FIRST_SIDE_BET :], strict=True)
    shares = (tally.outcomes / tally.outcomes.sum()).tolist()
    paths, path_step = _paths(tally.trail)
    estimate = partial(estimate_of, unit=ledger.engine_unit(job) if engine_reason else 1)
    return Report(
        rules=job.rules,
        boxes=job.boxes,
        bet=job.bet,
        strategy=job.strategy_name,
        ran_on="engine" if engine_reason else "kernel",
        engine_reason=engine_reason,
        main=estimate(accounts[ledger.MAIN]),
        side_bets=FrozenMap((name, estimate(account)) for name, account in side_bets),
        overall=estimate(accounts[ledger.OVERALL if job.side_bets else ledger.MAIN]),
        by_count=FrozenMap((count, estimate(a)) for count, a in by_count if a["rounds"]),
        outcomes=FrozenMap(zip(ledger.OUTCOMES, shares, strict=True)),
        paths=paths,
        path_step=path_step,
    )


def _paths(trail: NDArray[np.float64]) -> tuple[tuple[tuple[float, ...], ...], int]:
    """The first rounds as sessions of equal length, and the rounds between two points of one."""
    length = max(len(trail) // PATHS, min(len(trail), _PATH_POINTS))
    step = -(-length // _PATH_POINTS)
    sessions = trail[: len(trail) - len(trail) % length].reshape(-1, length)
    points = sessions.cumsum(axis=1)[:, step - 1 :: step].tolist()
    return tuple((0.0, *path) for path in points), step
