"""Ways for a host's game to reach into a round: pass one to ``apply``.

An effect names cards by their places, which count from 0. Effects are plain values, so they are
saved, recorded and replayed.
"""

from typing import TypeAlias

from attrs import field, frozen

from cardrules._rules.fields import takes_amount
from cardrules._values.cards import Card, to_card
from cardrules._values.money import Money

__all__ = [
    "DealerCard",
    "Discard",
    "Effect",
    "HandCard",
    "Insert",
    "Pay",
    "Place",
    "Replace",
    "Reveal",
    "ShoeCard",
    "Swap",
]


@frozen(slots=False)
class HandCard:
    """The place of ``table.boxes[box].hands[hand_index].cards[index]``."""

    box: int
    hand_index: int
    index: int


@frozen(slots=False)
class DealerCard:
    """The place of ``table.dealer.cards[index]``."""

    index: int


@frozen(slots=False)
class ShoeCard:
    """The place of a card to come, with ``depth`` cards before it."""

    depth: int = 0


Place: TypeAlias = HandCard | DealerCard | ShoeCard
"""Where a card lies."""


@frozen(slots=False)
class Reveal:
    """Show a card to one player, or with ``None`` to everyone. It stays where and as it lies."""

    place: Place
    to: str | None = None


@frozen(slots=False)
class Swap:
    """Exchange two cards. Each then lies face up or down as the other did."""

    one: Place
    other: Place


@frozen(slots=False)
class Replace:
    """Discard a card, and put a new one in its place until that is played or shuffled away."""

    place: Place
    card: Card = field(converter=to_card)


@frozen(slots=False)
class Discard:
    """Take a card out of play until the next shuffle. Nobody sees more of it than they had."""

    place: Place


@frozen(slots=False)
class Insert:
    """Put a new card at this place, which may be just past a hand's last card. None is discarded.

    In a hand it lies face up or down like the card that was there, or at the end like the last one.
    """

    place: Place
    card: Card = field(converter=to_card)


@frozen(slots=False)
class Pay:
    """Have the round's banker pay one of its bettors, or with a negative amount collect from them.

    It can come at any time up to the next deal. It gives a ``Result`` with no stake, whose
    ``wager`` is this ``name``. The amount is rounded down to the rules' ``chip``.
    """

    player: str
    amount: Money = field(converter=takes_amount)
    name: str


Effect: TypeAlias = Reveal | Swap | Replace | Discard | Insert | Pay
"""Any effect."""
