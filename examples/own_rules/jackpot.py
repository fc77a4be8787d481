"""A progressive jackpot: every box buys a ticket, and the ace and jack of spades win the meter."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from attrs import evolve

from cardrules import BLACKJACK, Card, Money, Table
from cardrules.effects import Pay
from cardrules.events import Event, RoundEnded, RoundStarted, WagerSettled
from cardrules.simulation import simulate

RULES = evolve(BLACKJACK, chip="0.01")

TICKET = 1
SHARE = Fraction(7, 10)  # Of each ticket, for the meter. The house keeps the rest.
BASE = 200  # The house puts this up for each winner.
WINNING_HANDS = {(Card("AS"), Card("JS")), (Card("JS"), Card("AS"))}


class Jackpot:
    def __init__(self, random: Random) -> None:
        self.pool: Money = 0

    @property
    def meter(self) -> Money:
        return BASE + self.pool

    def on_event(self, event: Event, table: Table) -> Iterator[Pay]:
        match event:
            case RoundStarted():
                for box in table.boxes:
                    yield Pay(box.owner, -TICKET, "ticket")
            case RoundEnded():
                unsplit = (box for box in table.boxes if len(box.hands) == 1)
                winners = [box for box in unsplit if box.hands[0].cards in WINNING_HANDS]
                for box in winners:
                    yield Pay(box.owner, BASE + Fraction(self.pool, len(winners)), "jackpot")
            # A payment may be refused or rounded, so the meter moves only once it is settled.
            case WagerSettled(result) if result.wager == "ticket":
                self.pool -= SHARE * result.net
            case WagerSettled(result) if result.wager == "jackpot":
                self.pool -= result.net - BASE


if __name__ == "__main__":
    # One host plays the whole run, since each new one would throw away what is on the meter.
    print(simulate(RULES, rounds=150_000, seed=1, host=Jackpot))
