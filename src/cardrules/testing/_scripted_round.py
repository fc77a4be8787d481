"""One whole round as a value: its bets, its cards and its decisions."""

from typing import NamedTuple

from cardrules import Bet, Card, Money, TableRules, deal, play
from cardrules.testing._call import Call, call_of
from cardrules.testing._known_round import USUAL_BANKROLL
from cardrules.testing._layout import Answer
from cardrules.testing._referee import Referee


class ScriptedRound(NamedTuple):
    rules: TableRules
    bets: list[Bet]
    bankrolls: dict[str, Money]
    """Of those who do not start with the usual one."""
    cards: list[Card]
    answers: list[Answer]

    @property
    def purses(self) -> dict[str, Money]:
        """What each bettor starts with."""
        players = (player for bet in self.bets for player in (bet.player, *bet.behind))
        return {player: self.bankrolls.get(player, USUAL_BANKROLL) for player in players}

    def refereed(self) -> Referee:
        """A referee who has played it as far as its cards and decisions go."""
        referee = Referee(self.rules, self.purses)
        referee.run(self.bets, self.cards, self.answers)
        return referee

    def calls(self, step: int = 0) -> list[Call]:
        """The deal, at a table that has reached this step, and each play."""
        calls = [call_of(deal, tuple(self.bets), step=step)]
        for question, (action, staked) in self.refereed().answered:
            amount = None if staked == question.costs[action] else staked
            calls.append(call_of(play, action, amount=amount, player=question.player))
        return calls
