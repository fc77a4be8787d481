"""Hand classes: hands that outrank a plain total, or are paid more than one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from attrs import field, frozen

from cardrules._rules.conditions import CLASHES, Conditions, name_first
from cardrules._rules.fields import about, takes_ratio
from cardrules._values.errors import Problem
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.kinds import Flag, Ratio, Text, Whole
from cardrules._values.wording import quoted

MULTIPLE = Whole(1, 100)


@frozen(kw_only=True, repr=False, cache_hash=True, field_transformer=name_first)
class HandClass(Conditions):
    """A kind of hand, for ``TableRules.ranking`` or ``TableRules.bonuses``.

    A hand is in the class if it meets every condition that is set. A bust hand is in no class, and
    nor is a hand of one card.
    """

    name: str = field(metadata=about(Text(), "What the hand is called."))
    pays: Fraction = field(
        default=Fraction(1),
        converter=takes_ratio,
        metadata=about(Ratio(), "What a winning hand is paid."),
    )
    after_split: bool = field(default=True, metadata=about(Flag(), "A split hand qualifies."))
    after_double: bool = field(default=True, metadata=about(Flag(), "A doubled hand qualifies."))
    dealer_too: bool = field(
        default=False, metadata=about(Flag(), "The dealer can hold it. A bonus ignores it.")
    )
    ends_hand: bool = field(
        default=False, metadata=about(Flag(), "Making it ends the hand. A bonus ignores it.")
    )

    dealer_only: bool = field(
        default=False, metadata=about(Flag(), "No player can hold it. It needs dealer_too.")
    )
    collects: int = field(
        default=1,
        metadata=about(
            MULTIPLE, "A hand that loses to a dealer in this class pays its stake this many times."
        ),
    )

    def __attrs_post_init__(self) -> None:
        checks = *CLASHES, _not_a_hand, _needs_dealer_too
        self._check(f"hand class {quoted(self.name)}", checks)


def _not_a_hand(hand_class: HandClass) -> Iterator[Problem]:
    if hand_class.bust:
        yield Problem("bust", "a bust hand is in no class: to pay one, use a side bet's line")
    if hand_class.card_counts[1] == 1 and not hand_class.first:
        field = "ranks" if hand_class.ranks else "max_cards"
        yield Problem(
            field, "one card is in no class: to ask for a card among others, use contains"
        )


def _needs_dealer_too(hand_class: HandClass) -> Iterator[Problem]:
    if not hand_class.dealer_too and (hand_class.dealer_only or hand_class.collects > 1):
        field = "dealer_only" if hand_class.dealer_only else "collects"
        yield Problem(field, "needs a class that the dealer can hold: set dealer_too")


def top_class(ranking: Sequence[HandClass]) -> HandClass | None:
    """The class that takes the bank: the best that both sides can hold, or else a player's best."""
    players = [each for each in ranking if not each.dealer_only]
    return next((each for each in players if each.dealer_too), players[0] if players else None)


NATURAL = HandClass(name="natural", pays="3:2", max_cards=2, dealer_too=True, ends_hand=True)
"""Two cards that make the target. The rules' ``natural_…`` fields govern it."""

FIVE_CARD_TRICK = HandClass(
    name="five_card_trick", pays=2, min_cards=5, dealer_too=True, ends_hand=True
)
"""Pontoon's five cards without busting, which the dealer can make too."""

FIVE_CARD_CHARLIE = HandClass(name="five_card_charlie", min_cards=5, ends_hand=True)
"""Five cards without busting, for players only."""

SIX_CARD_CHARLIE = HandClass(name="six_card_charlie", min_cards=6, ends_hand=True)
"""Six cards without busting, for players only."""

SEVEN_CARD_CHARLIE = HandClass(name="seven_card_charlie", min_cards=7, ends_hand=True)
"""Seven cards without busting, for players only."""

HAND_CLASSES = FrozenMap(
    (ready.name, ready)
    for ready in (NATURAL, FIVE_CARD_TRICK, FIVE_CARD_CHARLIE, SIX_CARD_CHARLIE, SEVEN_CARD_CHARLIE)
)
