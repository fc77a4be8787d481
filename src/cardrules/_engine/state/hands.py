"""Hands, boxes and turns as users read them.

Each is generic in its cards: ``Card`` on a table, and ``Card | None`` in a view.
"""

from collections.abc import Mapping
from typing import Generic

from attrs import field, frozen
from typing_extensions import TypeVar

from cardrules._engine.state.bet import Bet
from cardrules._engine.state.wagers import Wager
from cardrules._values.action import TurnKind
from cardrules._values.cards import Card, format_cards
from cardrules._values.frozen_map import items_in_order
from cardrules._values.money import Money, format_money
from cardrules._values.wording import points_in_words, printable

CardT = TypeVar("CardT", bound=Card | None, default=Card, covariant=True)

# These are built on every turn, and a frozen class is quicker to build without slots.


@frozen(slots=False, repr=False)
class DealerHand(Generic[CardT]):
    """The dealer's cards. In a view, the total counts only the cards that can be seen."""

    cards: tuple[CardT, ...]
    total: int
    soft: bool
    bust: bool
    half_points: bool = False
    """``total`` is in halves, as the rules of that name say."""
    altered: bool = False
    """An effect changed its cards, so it is no natural."""
    face_down: tuple[int, ...] = ()
    """The indexes of the cards that lie face down, whether or not the viewer knows them."""

    def __str__(self) -> str:
        return _cards_and_total(self)

    def __repr__(self) -> str:
        return f"<DealerHand {self}>"


@frozen(slots=False, repr=False)
class Hand(Generic[CardT]):
    """One hand on a box. In a view, the total counts only the cards that can be seen."""

    cards: tuple[CardT, ...]
    total: int
    soft: bool
    bust: bool
    stake: Money
    """The owner's own money on the hand."""
    free_stake: Money
    """What the house has put up for the owner."""
    behind: Mapping[str, Money] = field(eq=items_in_order)
    """Each back bettor's own money on the hand."""
    doubles: int
    from_split: bool
    half_points: bool = False
    """``total`` is in halves, as the rules of that name say."""
    altered: bool = False
    """A switch, a redraw or an effect changed its cards, so it is no natural."""
    face_down: tuple[int, ...] = ()
    """The indexes of the cards that lie face down, whether or not the viewer knows them."""

    def __str__(self) -> str:
        stakes = [f"stake {format_money(self.stake)}"]
        stakes += [f"{format_money(self.free_stake)} free"] if self.free_stake else []
        stakes += [f"{printable(p)} {format_money(s)} behind" for p, s in self.behind.items()]
        return ", ".join([_cards_and_total(self), *stakes])

    def __repr__(self) -> str:
        return f"<Hand {self}>"


@frozen(slots=False)
class Box(Generic[CardT]):
    """One betting spot. It starts with one hand, and gains more by splitting."""

    owner: str
    bet: Bet
    hands: tuple[Hand[CardT], ...]
    wagers: tuple[Wager, ...] = ()
    """Every wager on the box, open or settled, in the order in which they were placed."""


@frozen(slots=False)
class Turn(Generic[CardT]):
    """Who must act, on what.

    On a banker's turn ``hand`` is the bank's cards with no stake, and ``box`` the first one open.
    """

    player: str
    kind: TurnKind
    box: int
    hand_index: int
    hand: Hand[CardT]


def _cards_and_total(hand: Hand[Card | None] | DealerHand[Card | None]) -> str:
    if not any(hand.cards):
        return format_cards(hand.cards) or "no cards"
    kind = "soft " if hand.soft else "bust " if hand.bust else ""
    showing = " showing" if None in hand.cards else ""
    total = points_in_words(hand.total, hand.half_points)
    return f"{format_cards(hand.cards)} ({kind}{total}{showing})"
