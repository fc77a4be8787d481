"""The report of a run."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import hypot, inf, isfinite, sqrt
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from attrs import asdict, evolve, field, frozen
from numpy.typing import NDArray

from cardrules._rules.table_rules import TableRules
from cardrules._values.errors import InvalidBet, InvalidRules
from cardrules._values.extras import needs_extra
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import AmountLike, Money, format_money, to_amount, whole_number
from cardrules._values.outcome import Outcome
from cardrules._values.wording import quoted
from cardrules.simulation._counts.counting import (
    Counting,
    count_name,
    invalid_counting,
    whole_counts,
)
from cardrules.simulation._results.best_ramp import MAX_SPREAD, best_ramp
from cardrules.simulation._results.estimate import Estimate, Sessions, estimate_of
from cardrules.simulation._results.risk import risk_of_ruin
from cardrules.simulation._runs import ledger
from cardrules.simulation._runs.job import Job, checked_rounds
from cardrules.simulation._runs.progression import Progression, invalid_progression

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
    """The main wager by the whole count before the deal. Empty without counting."""
    outcomes: Mapping[Outcome, float]
    """The share of hands that ended each way."""
    counting: Counting | None = None
    progression: Progression | None = None
    side_bets_by_count: Mapping[str, Mapping[int, Estimate]] = FrozenMap()
    """Each side bet by the whole count before the deal. Empty without counting."""
    rounds_sat_out: int = 0
    """The rounds that were watched: below ``play_from``, or once the bankroll had run out."""
    sessions: Sessions | None = None
    """``None`` without a bankroll."""
    _paths: tuple[tuple[float, ...], ...] = field(alias="paths")
    _path_step: int = field(alias="path_step")

    @property
    def rounds(self) -> int:
        """How many rounds were dealt, whether played or sat out."""
        return self.main.rounds + self.rounds_sat_out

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

    @property
    def win_rate(self) -> float:
        """What all wagers won in 100 rounds dealt, on average."""
        return 100 * self.overall.net / self.rounds

    @property
    def n0(self) -> float:
        """The rounds dealt after which the expected win is one deviation. Infinite for no win."""
        mean, deviation = self._round_dealt()
        return (deviation / mean) ** 2 if mean > 0 else inf

    @property
    def score(self) -> float:
        """The win in 100 rounds dealt with these bets scaled to a Kelly bankroll of 10,000."""
        return 1_000_000 / self.n0 if self.n0 else inf

    def risk_of_ruin(self, bankroll: AmountLike, rounds: int | None = None) -> float:
        """The chance that one bankroll behind every wager is lost, ever or within some rounds.

        It is the diffusion formula on this run's mean and deviation, so it is as uncertain as the
        edge, and suits bankrolls of many bets.
        """
        self._require_no_progression("read report.sessions, from a run with a bankroll")
        if self.sessions:
            raise InvalidRules(
                "invalid_session",
                "this run's own bankroll limited its bets: read report.sessions.ruined, or "
                "simulate without a bankroll",
            )
        return risk_of_ruin(
            float(to_amount(bankroll, "the bankroll")),
            *self._round_dealt(),
            rounds=None if rounds is None else checked_rounds(rounds),
        )

    def best_ramp(
        self, *, spread: int, bankroll: AmountLike, sit_out: bool = False
    ) -> tuple[Money, Counting]:
        """The ``bet`` and the ``counting`` under which the bankroll grows fastest.

        They go by this run's main wager at each count. The ramp has whole multiples up to
        ``spread``, within the table's limits. With ``sit_out`` it chooses ``play_from`` too.
        """
        if self.counting is None:
            raise invalid_counting("this run kept no count: simulate with one, like counting=HI_LO")
        self._require_no_progression("simulate without one")
        if (most := whole_number(spread)) is None or not 1 <= most <= MAX_SPREAD:
            raise InvalidBet(
                "invalid_spread",
                f"spread must be a whole number from 1 to {MAX_SPREAD}, like 12 for bets of 1 to "
                f"12, not {quoted(spread)}",
            )
        share = Fraction(to_amount(bankroll, "the bankroll")) / self.boxes
        bet, multiples = best_ramp(self.rules, self.by_count, share, most, sit_out)
        played = {count: multiple for count, multiple in multiples.items() if multiple}
        steps = pairwise([(None, 1), *played.items()])
        return bet, evolve(
            self.counting,
            ramp={count: multiple for (_, last), (count, multiple) in steps if multiple != last},
            play_from=self.counting.play_from if played == multiples else min(played),
        )

    def plot(self, path: str | PathLike[str] | None = None) -> "Figure":
        """Draw bankroll paths and any edges by count, and save them if a path is given."""
        with needs_extra("simulation"):
            from cardrules.simulation._results.plot import (  # matplotlib is slow to import.
                draw,
                save,
            )

        by_count = {heading: found for heading, found in self._common_counts().items() if found}
        figure = draw(
            self._title(), count_name(self.counting), by_count, self._paths, self._path_step
        )
        if path is not None:
            save(figure, path)
        return figure

    def to_data(self) -> dict[str, Any]:
        """The report as plain values for ``json.dumps``. An infinite figure is ``None``."""
        return {
            "rules": self.rules.name,
            "boxes": self.boxes,
            "bet": format_money(self.bet),
            "strategy": self.strategy,
            "ran_on": self.ran_on,
            "engine_reason": self.engine_reason,
            **_data_of(self.main),
            "rounds": self.rounds,
            "rounds_sat_out": self.rounds_sat_out,
            "win_rate": self.win_rate,
            "score": _finite(self.score),
            "n0": _finite(self.n0),
            "outcomes": {outcome.value: share for outcome, share in self.outcomes.items()},
            "side_bets": {name: _data_of(found) for name, found in self.side_bets.items()},
            "overall": _data_of(self.overall),
            "by_count": _data_by_count(self.by_count),
            "side_bets_by_count": {
                name: _data_by_count(found) for name, found in self.side_bets_by_count.items()
            },
            "sessions": self.sessions and asdict(self.sessions),
        }

    def __str__(self) -> str:
        shares = (f"{outcome} {share:.2%}" for outcome, share in self.outcomes.items() if share)
        lines = [
            f"{self._title()} on the {self.ran_on}"
            + (f", because {self.engine_reason}" if self.engine_reason else ""),
            f"House edge: {self.main}",
            f"Deviation of a round: {self.deviation:.4f} bets",
            f"Hands: {', '.join(shares) or 'none'}",
            f"Strategy: {self.strategy}",
            *(f"Side bet {name}: {found}" for name, found in self.side_bets.items()),
        ]
        if self.rounds_sat_out:
            lines.append(f"Sat out: {self.rounds_sat_out / self.rounds:.2%} of rounds")
        if self.sessions:
            lines.append(f"Sessions: {self.sessions}")
        elif self.counting and not self.progression:
            lines.append(f"Per 100 rounds: {self.win_rate:+,.2f}{self._worth()}")
        return "\n".join(lines + self._count_table())

    def __repr__(self) -> str:
        return f"<Report of {self._title()}, house edge {self.main}>"

    def _worth(self) -> str:
        if not abs(self.overall.house_edge) > 2 * self.overall.standard_error:
            return ", but too few rounds to tell who wins"
        return f", SCORE {self.score:,.1f}, N0 {self.n0:,.0f}" if self.score else ""

    def _round_dealt(self) -> tuple[float, float]:
        """The mean and the deviation of all wagers in a round. One that is sat out makes 0."""
        found, played = self.overall, self.overall.rounds / self.rounds
        mean, stake = (total / max(found.rounds, 1) for total in (found.net, found.staked))
        deviation = hypot(found.deviation * stake, mean * sqrt(1 - played))
        return mean * played, deviation * sqrt(played)

    def _require_no_progression(self, way_out: str) -> None:
        if self.progression:
            raise invalid_progression(
                f"this needs independent rounds, and a progression links them: {way_out}"
            )

    def _common_counts(self) -> dict[str, dict[int, Estimate]]:
        """Each wager's, under a heading."""
        side_bets = {f"Side bet {name}": found for name, found in self.side_bets_by_count.items()}
        least = _RAREST_COUNT * self.rounds
        return {
            heading: {count: found for count, found in by_count.items() if found.rounds >= least}
            for heading, by_count in {"House edge": self.by_count, **side_bets}.items()
        }

    def _count_table(self) -> list[str]:
        wagers, name = self._common_counts(), count_name(self.counting).capitalize()
        rows = [[name, "Rounds", *wagers]]
        for count, main in wagers["House edge"].items():
            edges = (str(by_count.get(count, "")) for by_count in wagers.values())
            rows.append([str(count), f"{main.rounds / self.rounds:.2%}", *edges])
        widths = [len(name), 7, *(max(len(heading), 19) for heading in wagers)]
        lines = ["  ".join(map(str.rjust, row, widths)).rstrip() for row in rows]
        return lines if self.by_count else []

    def _title(self) -> str:
        rounds = f"{self.rounds:,} round{'s' * (self.rounds != 1)}"
        return f"{self.rules.name}: {rounds}"


def _finite(figure: float) -> float | None:
    return figure if isfinite(figure) else None


def _data_of(estimate: Estimate) -> dict[str, float | None]:
    return {name: _finite(figure) for name, figure in asdict(estimate).items()}


def _data_by_count(by_count: Mapping[int, Estimate]) -> dict[str, dict[str, float | None]]:
    return {str(count): _data_of(found) for count, found in by_count.items()}


def report_of(job: Job, tally: ledger.Tally, engine_reason: str | None) -> Report:
    accounts = tally.accounts
    estimate = partial(estimate_of, unit=ledger.engine_unit(job) if engine_reason else 1)

    def by_count(wager: int) -> Mapping[int, Estimate]:
        counts = enumerate(whole_counts(job.counting) if job.counting else ())
        kept = {n: accounts[ledger.account_at(at, len(job.side_bets)) + wager] for at, n in counts}
        return FrozenMap((count, estimate(a)) for count, a in kept.items() if a["rounds"])

    side_bets = zip(job.side_bets, accounts[ledger.FIRST_SIDE_BET :], strict=False)
    counted_side_bets = enumerate(job.side_bets if job.counting else (), 1)
    overall = estimate(accounts[ledger.OVERALL if job.side_bets else ledger.MAIN])
    shares = (tally.outcomes / max(tally.outcomes.sum(), 1)).tolist()
    paths, path_step = _paths(tally.trail, job.session_rounds)
    return Report(
        rules=job.rules,
        boxes=job.boxes,
        bet=job.bet,
        strategy=job.strategy_name,
        ran_on="engine" if engine_reason else "kernel",
        engine_reason=engine_reason,
        main=estimate(accounts[ledger.MAIN]),
        side_bets=FrozenMap((name, estimate(account)) for name, account in side_bets),
        overall=overall,
        by_count=by_count(0),
        counting=job.counting,
        progression=job.progression,
        side_bets_by_count=FrozenMap((name, by_count(wager)) for wager, name in counted_side_bets),
        rounds_sat_out=int(tally.totals[ledger.SAT_OUT]),
        sessions=_sessions(job, tally, overall),
        outcomes=FrozenMap(zip(ledger.OUTCOMES, shares, strict=True)),
        paths=paths,
        path_step=path_step,
    )


def _sessions(job: Job, tally: ledger.Tally, overall: Estimate) -> Sessions | None:
    if not job.session_rounds:
        return None
    count, ruined, ahead = tally.totals[[ledger.SESSIONS, ledger.RUINED, ledger.AHEAD]].tolist()
    return Sessions(
        count=count,
        rounds=job.session_rounds,
        ruined=ruined / count,
        ahead=ahead / count,
        mean_net=overall.net / count,
    )


def _paths(
    trail: NDArray[np.float64], session_rounds: int
) -> tuple[tuple[tuple[float, ...], ...], int]:
    """The first rounds as sessions of equal length, and the rounds between two points of one."""
    length = min(session_rounds or max(len(trail) // PATHS, _PATH_POINTS), len(trail))
    step = -(-length // _PATH_POINTS)
    sessions = trail[: len(trail) - len(trail) % length].reshape(-1, length)[:PATHS]
    points = sessions.cumsum(axis=1)[:, step - 1 :: step].tolist()
    return tuple((0.0, *path) for path in points), step
