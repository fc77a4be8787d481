"""Choosing a round's bets on the engine, as ``_kernel.bets`` does on the kernel."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen

from cardrules._judging.judge import Memo
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money
from cardrules.simulation._runs.betting import Betting
from cardrules.simulation._runs.progression import step_after


@frozen(cache_hash=True)
class Stakes:
    """What goes on each box before the deal."""

    bet: Money
    side_bets: FrozenMap[str, Money]
    sits_out: bool = False
    """If so, another player makes the bet, so that the cards are still dealt."""


class SessionEnd(NamedTuple):
    ruined: bool
    ahead: bool


class Bettor:
    """The player whose progression and bankroll are behind every box."""

    def __init__(self, job: Betting) -> None:
        self._job, self._bets = job, job.opening_bets()
        self._side_bets_from = job.side_bet_bands()
        self._step = self._rounds = 0
        self._net: Money = 0
        self.available: Money | None = None
        """What is left to stake in this round; ``None`` for no limit."""
        self.is_out = False
        """Whether a fee that could not be paid has ended the session."""
        self._cached_stakes: Memo[tuple[int, int], Stakes] = Memo(lambda at: self._stakes(*at))

    @property
    def funds(self) -> Money:
        """What was left of the bankroll before this round."""
        return (self._job.bankroll or 0) + self._net

    def stakes_at(self, band: int) -> Stakes:
        if self._job.bankroll is None:
            return self._cached_stakes[band, self._step]
        return self._stakes(band, self._step)

    def _stakes(self, band: int, step: int) -> Stakes:
        job, bet = self._job, self._job.planned_bets[band][step]
        self.available = None if job.bankroll is None else self.funds
        if self.available is not None:
            covered = [each for each in self._bets if job.at_risk(each) <= self.available]
            bet = min(bet, max(covered, default=0))
        if not bet or self.is_out:
            self.available = None
            return Stakes(self._bets[0], FrozenMap(), sits_out=True)
        self.spend(job.at_risk(bet))
        side_bets = {}
        for (name, amount), least in zip(job.side_bets.items(), self._side_bets_from, strict=True):
            if band >= least and self.covers(amount * job.boxes):
                self.spend(amount * job.boxes)
                side_bets[name] = amount
        return Stakes(bet, FrozenMap(side_bets))

    def covers(self, amount: Money) -> bool:
        return self.available is None or amount <= self.available

    def spend(self, amount: Money) -> None:
        if self.available is not None:
            self.available -= amount

    def settle(self, nets: Mapping[str, Money]) -> SessionEnd | None:
        """Record a round's results by wager, of which there are none if it was sat out."""
        job = self._job
        if job.progression:
            self._step = step_after(job.progression, self._step, nets.get(job.main_wager, 0))
        if job.bankroll is None:
            return None
        self._net += sum(nets.values())
        self._rounds += 1
        if self._rounds < job.session_rounds:
            return None
        end = SessionEnd(self.is_out or self.funds < job.at_risk(self._bets[0]), self._net > 0)
        self._step = self._rounds = self._net = 0
        self.is_out = False
        return end
