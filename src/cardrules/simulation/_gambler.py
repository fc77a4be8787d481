"""Who stakes what on the engine: the step of a progression, the bankroll and the session."""

from typing import NamedTuple

from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money
from cardrules.simulation._job import Job
from cardrules.simulation._progression import FLAT, step_after


class Stakes(NamedTuple):
    """What goes on each box before the deal."""

    bet: Money
    side_bets: FrozenMap[str, Money]
    sits_out: bool = False
    """Then the bet is another player's, who keeps the cards going by."""


class SessionEnd(NamedTuple):
    ruined: bool
    ahead: bool


class Gambler:
    """The one purse behind every box."""

    def __init__(self, job: Job) -> None:
        self._job, self._planned, self._bets = job, job.planned_bets(), job.opening_bets()
        self._side_bets_from = job.side_bet_places()
        self._step = self._rounds = 0
        self._net: Money = 0
        self.spare: Money | None = None
        """What is left to stake in this round; ``None`` for no limit."""

    def stakes_at(self, place: int) -> Stakes:
        job, bet = self._job, self._planned[place][self._step]
        self.spare = None if job.bankroll is None else job.bankroll + self._net
        if self.spare is not None:
            covered = [each for each in self._bets if job.at_risk(each) <= self.spare]
            bet = min(bet, max(covered, default=0))
        if not bet:
            self.spare = None
            return Stakes(self._bets[0], FrozenMap(), sits_out=True)
        self.spend(job.at_risk(bet))
        side_bets = {}
        for (name, amount), least in zip(job.side_bets.items(), self._side_bets_from, strict=True):
            if place >= least and self.covers(amount * job.boxes):
                self.spend(amount * job.boxes)
                side_bets[name] = amount
        return Stakes(bet, FrozenMap(side_bets))

    def covers(self, amount: Money) -> bool:
        return self.spare is None or amount <= self.spare

    def spend(self, amount: Money) -> None:
        if self.spare is not None:
            self.spare -= amount

    def settle(self, main_net: Money, net: Money) -> SessionEnd | None:
        """Take in a round's result, which is 0 if it was sat out."""
        job = self._job
        self._step = step_after(job.progression or FLAT, self._step, main_net)
        if job.bankroll is None:
            return None
        self._net += net
        self._rounds += 1
        if self._rounds < job.session_rounds:
            return None
        end = SessionEnd(job.bankroll + self._net < job.at_risk(self._bets[0]), self._net > 0)
        self._step = self._rounds = self._net = 0
        return end
