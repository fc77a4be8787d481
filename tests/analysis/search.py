"""An exhaustive search through the engine. It shares no code and no idea with the analyser.

Every order of the cards is dealt from a stacked shoe. The tables that look the same to the player
are kept together, so that no decision can use the dealer's hidden cards.
"""

from collections import Counter, defaultdict
from functools import partial
from typing import NamedTuple

from cardrules import (
    Action,
    Shoe,
    ShoeExhausted,
    Table,
    TurnKind,
    deal,
    new_table,
    play,
    stack,
    view_of,
)


class World(NamedTuple):
    chance: float
    table: Table
    left: Counter


class Search:
    """Plays ``strategy``, or else the best action, and notes every decision's values."""

    def __init__(self, rules, strategy=None, *, suits=False):
        self.rules = rules
        self.strategy = strategy
        self.face = (lambda card: card) if suits else (lambda card: (card.rank, card.label))
        self.decisions = []
        self.player = "player"

    def expectation(self, bets=1, player="player"):
        """What ``player`` expects to win."""
        self.player = player
        table = new_table(self.rules, shoe=Shoe.stacked([]))
        start = World(1.0, table, Counter(view_of(table).unseen))
        return self.worth(self.after(start, partial(deal, bets=bets)))

    def after(self, world, call):
        """Every world that the call can lead to."""
        try:
            return [world._replace(table=call(world.table))]
        except ShoeExhausted:
            pass
        return [
            each for longer in self.with_another_card(world) for each in self.after(longer, call)
        ]

    def with_another_card(self, world):
        alike = defaultdict(list)
        for card in world.left.elements():
            alike[self.face(card)].append(card)
        assert alike, "the shoe ran out"
        worlds = []
        for cards in alike.values():
            chance = world.chance * len(cards) / world.left.total()
            left = world.left - Counter(cards[:1]) if self.rules.decks else world.left
            worlds.append(World(chance, stack(world.table, cards[:1]), left))
        return worlds

    def seen(self, table):
        hands = [hand.cards for box in table.boxes for hand in box.hands]
        return [*hands, table.dealer.cards[: self.rules.dealer_up_cards]]

    def worth(self, worlds):
        """The sum of each world's chance times its result."""
        worth = 0.0
        by_sight = defaultdict(list)
        for world in worlds:
            if turn := world.table.turn:
                faces = (
                    tuple(c and self.face(c) for c in cards) for cards in self.seen(world.table)
                )
                by_sight[turn.kind, turn.box, turn.hand_index, *faces].append(world)
            else:
                worth += world.chance * world.table.bankrolls[self.player]
        return worth + sum(map(self._decide, by_sight.values()))

    def _decide(self, worlds):
        table = worlds[0].table
        view = view_of(table, table.turn.player)
        worths = {}
        for action in [self.strategy(view)] if self.strategy else view.legal_actions:
            call = partial(play, action=action)
            worths[action] = self.worth([w for old in worlds for w in self.after(old, call)])
        chance = sum(world.chance for world in worlds)
        self.decisions.append((view, {action: worths[action] / chance for action in worths}))
        if view.turn.kind is TurnKind.INSURANCE:
            return worths[Action.DECLINE]
        return max(worths.values())
