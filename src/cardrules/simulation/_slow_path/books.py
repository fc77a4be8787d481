"""Keeping the count and the accounts of any game's rounds on its engine."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardrules import Host, Result
from cardrules._baccarat import table as baccarat
from cardrules._values.cards import Card
from cardrules._values.money import Money
from cardrules.simulation._counts.bands import band_of, scale_of
from cardrules.simulation._counts.counting import deck_for
from cardrules.simulation._runs import ledger
from cardrules.simulation._runs.betting import MAX_ROUNDS, Batch, Betting
from cardrules.simulation._slow_path.bettor import SessionEnd, Stakes


class CardCounter:
    def __init__(self, job: Betting) -> None:
        self._scale, deck = scale_of(job.rules, job.counting), deck_for(job.rules)
        self._tags = dict(zip(deck.faces, self._scale.tags.tolist(), strict=True))
        self.fresh_band = self.band(Counter(deck.cards_of(deck.cards)))

    def band(self, unseen: Mapping[Card, int]) -> int:
        tags = sum(self._tags[card] * copies for card, copies in unseen.items())
        return band_of(self._scale, tags, sum(unseen.values()))


class Round(NamedTuple):
    table: Any
    """The table once the round is over."""
    shuffled: bool
    whole_count: int
    """The count before the deal, as a number of whole counts above the lowest."""
    stakes: Stakes
    results: tuple[Result | baccarat.Result, ...]
    """Empty if the round was sat out."""
    nets: Mapping[str, Money]
    """By wager or payment, with any insurance in the main wager."""
    session_end: SessionEnd | None
    host: Host | None = None


def running_totals(
    job: Betting, batch: Batch, rounds: Iterable[Round], every: int
) -> Iterator[ledger.Totals]:
    """The totals so far, after every so many rounds and after the last."""
    tally = ledger.new_tally(job, batch.traced)
    books = EngineLedger(job, tally)
    for number, played in enumerate(rounds, 1):
        net = books.post(played)
        if number <= batch.traced:
            tally.round_nets[number - 1] = net
        if number % every == 0 or number == batch.rounds:
            yield books.totals()


class EngineLedger:
    """A batch's tally, kept in plain Python until it is asked for."""

    def __init__(self, job: Betting, tally: ledger.Tally) -> None:
        self._job, self._tally, self._unit = job, tally, ledger.engine_unit(job)
        self._accounts = [dict.fromkeys(ledger.ACCOUNT.names or (), 0.0) for _ in tally.accounts]
        self._outcomes = dict.fromkeys(ledger.OUTCOMES, 0)
        self._wagers = tuple(enumerate([job.main_wager, *job.side_bets]))
        self._shoe = self._rounds = 0
        self._host: str | None = None
        self._payments: dict[str, NDArray[np.float64]] = {}
        self._paid_in_life: dict[str, tuple[float, float]] = {}
        """By name: the sum of the rounds' payments, and of their squares."""

    def post(self, played: Round) -> float:
        """Enter the round in its accounts, and return its net result."""
        job, accounts, unit, stakes = self._job, self._accounts, self._unit, played.stakes
        if played.host is None:
            self._shoe += played.shuffled
        elif self._rounds % (job.session_rounds or MAX_ROUNDS) == 0:
            self._payments, self._paid_in_life = self._payments_so_far(), {}
            self._shoe, self._host = self._shoe + 1, type(played.host).__name__
        shoe, self._rounds = self._shoe, self._rounds + 1
        if end := played.session_end:
            sessions = [ledger.SESSIONS, ledger.RUINED, ledger.AHEAD]
            self._tally.totals[sessions] += 1, end.ruined, end.ahead
        if stakes.sits_out:
            self._tally.totals[ledger.SAT_OUT] += 1
            return 0
        for result in played.results:
            self._outcomes[result.outcome] += result.wager == job.main_wager
        row = ledger.account_at(played.whole_count, len(job.side_bets)) if job.counting else 0
        all_staked = all_net = 0.0
        for wager, name in self._wagers:
            if name in played.nets:
                amount = stakes.side_bets[name] if wager else stakes.bet
                staked, net = float(amount * job.boxes) / unit, float(played.nets[name]) / unit
                ledger.post_wager(accounts, wager, row, shoe, staked, net)
                all_staked, all_net = all_staked + staked, all_net + net
        for name in played.nets if played.host is not None else ():
            if name != job.main_wager and name not in job.side_bets:
                net = float(played.nets[name]) / unit
                paid, squares = self._paid_in_life.get(name, (0, 0))
                self._paid_in_life[name] = paid + net, squares + net * net
                all_net += net
        if job.side_bets or played.host is not None:
            ledger.post(accounts[ledger.OVERALL], shoe, all_staked, all_net)
        return all_net * unit

    def tally(self) -> ledger.Tally:
        self._tally.accounts[:] = [tuple(account.values()) for account in self._accounts]
        self._tally.outcomes[:] = [*self._outcomes.values()]
        return self._tally

    def totals(self) -> ledger.Totals:
        tally = self.tally()
        tally = ledger.close(deepcopy(tally._replace(round_nets=tally.round_nets[: self._rounds])))
        return ledger.Totals(tally, self._host, self._payments_so_far())

    def _payments_so_far(self) -> dict[str, NDArray[np.float64]]:
        staked, payments = self._accounts[ledger.MAIN]["shoe_staked"], dict(self._payments)
        for name, (net, squares) in self._paid_in_life.items():
            sums = np.array([squares, net, staked * net, net * net])
            payments[name] = payments.get(name, 0) + sums
        return payments
