"""Building a ``Report`` from the sums that a run kept."""

from collections.abc import Mapping
from math import inf

from cardrules._values.frozen_map import FrozenMap
from cardrules.analysis._model.arrays import Floats
from cardrules.simulation._counts.counting import whole_counts
from cardrules.simulation._results.estimate import MIN_SAMPLE, Estimate, Sessions, estimate_of
from cardrules.simulation._results.report import Report
from cardrules.simulation._runs import ledger
from cardrules.simulation._runs.betting import Betting
from cardrules.simulation._runs.whole_bets import terms_of

_PATHS, _PATH_POINTS = 20, 200
TRACED_ROUNDS = 200_000
"""The first rounds of a run, whose results are kept for the bankroll paths."""


def report_of(job: Betting, totals: ledger.Totals, engine_reason: str | None) -> Report:
    tally = totals.tally
    unit = ledger.engine_unit(job) if engine_reason else 1
    stakes = {job.main_wager: job.bet, **job.side_bets}.items()
    prizes = [float(max(terms_of(job.rules, name).pays, default=0) * bet) for name, bet in stakes]

    def estimate(account: int, top_prize: float) -> Estimate:
        return estimate_of(tally.accounts[account], unit, top_prize, bool(job.progression))

    def by_count(wager: int) -> Mapping[int, Estimate]:
        counts = enumerate(whole_counts(job.counting) if job.counting else ())
        rows = {count: ledger.account_at(at, len(job.side_bets)) for at, count in counts}
        found = {count: estimate(row + wager, prizes[wager]) for count, row in rows.items()}
        return FrozenMap((count, each) for count, each in found.items() if each.rounds)

    def payment(name: str) -> Estimate:
        account = tally.accounts[ledger.MAIN].copy()
        for column, figure in zip(ledger.PAYMENT_SUMS, totals.payments[name], strict=True):
            account[column] = figure
        return estimate_of(account, unit, progression=bool(job.progression))

    main, *side_bets = (estimate(ledger.MAIN + wager, prize) for wager, prize in enumerate(prizes))
    overall = estimate(ledger.OVERALL, max(prizes)) if side_bets or totals.host else main
    counted_side_bets = enumerate(job.side_bets if job.counting else (), 1)
    shares = (tally.outcomes / max(tally.outcomes.sum(), 1)).tolist()
    paths, path_step = _paths(tally.round_nets, job.session_rounds)
    return Report(
        rules=job.rules,
        boxes=job.boxes,
        bet=job.bet,
        strategy=job.strategy_name,
        ran_on="engine" if engine_reason else "kernel",
        engine_reason=engine_reason,
        main_wager=job.main_wager,
        main=main,
        side_bets=FrozenMap(zip(job.side_bets, side_bets, strict=True)),
        host=totals.host,
        payments=FrozenMap((name, payment(name)) for name in sorted(totals.payments)),
        overall=overall,
        by_count=by_count(0),
        counting=job.counting,
        progression=job.progression,
        side_bets_by_count=FrozenMap((name, by_count(wager)) for wager, name in counted_side_bets),
        rounds_sat_out=int(tally.totals[ledger.SAT_OUT]),
        sessions=_sessions(job, tally, overall) if job.bankroll else None,
        outcomes=FrozenMap(zip(ledger.OUTCOMES, shares, strict=True)),
        paths=paths,
        path_step=path_step,
    )


def _sessions(job: Betting, tally: ledger.Tally, overall: Estimate) -> Sessions:
    count, ruined, ahead = tally.totals[[ledger.SESSIONS, ledger.RUINED, ledger.AHEAD]].tolist()
    has_error = count >= MIN_SAMPLE and overall.rounds
    return Sessions(
        count=count,
        rounds=job.session_rounds,
        ruined=ruined / count,
        ahead=ahead / count,
        mean_net=overall.net / count,
        standard_error=overall.standard_error * overall.staked / count if has_error else inf,
    )


def _paths(nets: Floats, session_rounds: int) -> tuple[tuple[tuple[float, ...], ...], int]:
    """Cut the first rounds into equal sessions. Return their paths, and the rounds to a point."""
    length = min(session_rounds or max(len(nets) // _PATHS, _PATH_POINTS), len(nets))
    step = -(-length // _PATH_POINTS)
    sessions = nets[: len(nets) - len(nets) % length].reshape(-1, length)[:_PATHS]
    points = sessions.cumsum(axis=1)[:, step - 1 :: step].tolist()
    return tuple((0.0, *path) for path in points), step
