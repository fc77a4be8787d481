"""One whole round as a value: its bets, its cards, its decisions and its changes of seats."""

from collections.abc import Sequence
from typing import NamedTuple

from cardrules import Bet, Card, Money, TableRules, apply, buy_in, deal, leave, play
from cardrules.effects import Pay
from cardrules.testing._call import Call, NewTable, Script, call_of
from cardrules.testing._referee.event_reader import as_text
from cardrules.testing._referee.model import Answer, SeatChange
from cardrules.testing._referee.referee import Referee
from cardrules.testing._rounds.known_round import DEFAULT_BANKROLL


class ScriptedRound(NamedTuple):
    rules: TableRules
    bets: list[Bet]
    bankrolls: dict[str, Money]
    """The bankrolls that differ from the default."""
    cards: list[Card]
    answers: list[Answer]
    seat_changes: Sequence[SeatChange] = ()
    banker: str | None = None

    @property
    def opening_bankrolls(self) -> dict[str, Money]:
        """What each bettor, and any banker, starts with."""
        players = [player for bet in self.bets for player in (bet.player, *bet.behind)]
        players += [] if self.banker is None else [self.banker]
        return {player: self.bankrolls.get(player, DEFAULT_BANKROLL) for player in players}

    def refereed(self) -> Referee:
        """A referee who has played it as far as its cards and decisions go."""
        referee = Referee(self.rules, self.opening_bankrolls, self.banker)
        referee.run(self.bets, self.cards, self.answers, self.seat_changes)
        return referee

    def calls(self, step: int = 0) -> list[Call]:
        """The deal, at a table that has reached this step, and each call after it."""
        return [call_of(deal, tuple(self.bets), step=step), *calls_after_the_deal(self.refereed())]

    def script(self, spare: Sequence[Card] = ()) -> Script:
        """The round at a table of its own, whose shoe holds its cards and then the spare ones."""
        cards, bankrolls = as_text([*self.cards, *spare]), self.opening_bankrolls
        opening = NewTable(self.rules, cards=cards, bankrolls=bankrolls, banker=self.banker)
        return Script(opening, self.calls())


def calls_after_the_deal(referee: Referee) -> list[Call]:
    """List the calls that the referee followed. The table plays for a leaver without a call."""
    calls, gone = [], set()
    for position in range(len(referee.answered) + 1):
        for _, player, top_up, payment in (
            it for it in referee.seat_changes if it.after == position
        ):
            if top_up is None:
                gone.add(player)
                calls.append(call_of(leave, player))
            elif payment:
                calls.append(call_of(apply, Pay(player, top_up, payment)))
            else:
                calls.append(call_of(buy_in, player, top_up, now=True))
        for question, (action, staked, box) in referee.answered[position : position + 1]:
            if question.player not in gone:
                amount = None if staked == question.costs[action] else staked
                calls.append(call_of(play, action, amount=amount, player=question.player, box=box))
    return calls
