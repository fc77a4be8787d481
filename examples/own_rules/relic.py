"""A relic that adds a card: whoever is dealt a hard 16 also gets a horseshoe, which counts 3."""

from collections.abc import Iterator
from random import Random

from attrs import evolve

from cardrules import BLACKJACK, CustomCard, Table
from cardrules.effects import HandCard, Insert
from cardrules.events import Event, RoundStarted
from cardrules.simulation import simulate

HORSESHOE = CustomCard("3H:horseshoe", copies=0)  # With no copies, it is never in the shoe.
RULES = evolve(BLACKJACK, custom_cards=[HORSESHOE])


class Horseshoe:
    def __init__(self, random: Random) -> None:
        """This relic has no state, and leaves nothing to chance."""

    def on_event(self, event: Event, table: Table) -> Iterator[Insert]:
        # The table is already dealt, and a dealer's natural may even have ended the round.
        if isinstance(event, RoundStarted) and table.turn:
            for number, box in enumerate(table.boxes):
                hand = box.hands[0]
                if hand.total == 16 and not hand.soft:
                    yield Insert(HandCard(number, 0, len(hand.cards)), HORSESHOE.card)


if __name__ == "__main__":
    print(simulate(RULES, rounds=150_000, seed=1, host=Horseshoe, session_rounds=5_000))
