"""Lightning blackjack: every bet pays a fee, and a win multiplies the next round's winnings."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from attrs import evolve

from cardrules import BLACKJACK, NATURAL, Box, Card, Money, Table
from cardrules.effects import Pay
from cardrules.events import Event, RoundEnded, RoundStarted
from cardrules.simulation import simulate

RULES = evolve(BLACKJACK, max_boxes_per_player=1, chip="0.01")

# A win draws its multiplier from a range, by its total. A total below 18 earns 2.
MULTIPLIERS = {18: (2, 4), 19: (3, 5), 20: (4, 6), 21: (5, 9)}
FOR_A_NATURAL = (6, 14)


class Lightning:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.held: dict[str, tuple[int, Money]] = {}  # A multiplier, and the bet that earned it.

    def on_event(self, event: Event, table: Table) -> Iterator[Pay]:
        if isinstance(event, RoundStarted):
            for box in table.boxes:
                yield Pay(box.owner, -box.bet.amount, "fee")
        elif isinstance(event, RoundEnded):
            for box in table.boxes:
                yield from self.settle(box)

    def settle(self, box: Box[Card]) -> Iterator[Pay]:
        """Use up the owner's multiplier, win or lose, and let a win earn the next."""
        multiplier, earned_on = self.held.pop(box.owner, (1, 0))
        results = (each.result for each in box.wagers if each.player == box.owner)
        wins = [each for each in results if each and each.wager == "main" and each.net > 0]
        if not wins:
            return
        if multiplier > 1:
            # Without this cap, a small bet could earn a multiplier for a large one.
            share = Fraction(min(earned_on, box.bet.amount)) / box.bet.amount
            extra = (multiplier - 1) * share * sum(win.net for win in wins)
            yield Pay(box.owner, extra, "lightning")
        total = max(box.hands[win.hand_index].total for win in wins)
        span = FOR_A_NATURAL if wins[0].hand_class == NATURAL else MULTIPLIERS.get(total, (2, 2))
        self.held[box.owner] = self.random.randint(*span), box.bet.amount


if __name__ == "__main__":
    print(simulate(RULES, rounds=150_000, seed=1, host=Lightning, session_rounds=5_000))
