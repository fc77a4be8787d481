"""Hand classes: hands that outrank a plain total, or are paid more than one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from attrs import field, frozen

from cardrules._rules.card_pattern import MAX_PATTERN_CARDS, impossible_card_count
from cardrules._rules.fields import RuleValue, about, takes_ranks_or_none, takes_ratio
from cardrules._rules.kinds import MAX_TOTAL, Flag, OrNone, Ranks, Ratio, SuitCondition, Text, Whole
from cardrules._values.cards import Rank
from cardrules._values.errors import Problem
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.wording import quoted

CARD_COUNT = OrNone(Whole(2, MAX_TOTAL), "any")
MULTIPLE = Whole(1, 100)


@frozen(kw_only=True, repr=False, cache_hash=True)
class HandClass(RuleValue):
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
    min_cards: int | None = field(default=None, metadata=about(CARD_COUNT, "The fewest cards."))
    max_cards: int | None = field(default=None, metadata=about(CARD_COUNT, "The most cards."))
    total: int | None = field(
        default=None, metadata=about(OrNone(Whole(2, MAX_TOTAL), "any"), "The hand's total.")
    )
    ranks: tuple[Rank, ...] | None = field(
        default=None,
        converter=takes_ranks_or_none,
        metadata=about(
            OrNone(Ranks(2, MAX_PATTERN_CARDS), "any"),
            "Exactly these two or three ranks, in any order.",
        ),
    )
    suit: str | None = field(
        default=None,
        metadata=about(
            OrNone(SuitCondition(), "any"),
            '"same", or one suit. Only for a class of at most three cards.',
        ),
    )
    after_split: bool = field(default=True, metadata=about(Flag(), "A split hand qualifies."))
    after_double: bool = field(default=True, metadata=about(Flag(), "A doubled hand qualifies."))
    dealer_too: bool = field(
        default=False, metadata=about(Flag(), "The dealer can hold it. A bonus ignores it.")
    )
    ends_hand: bool = field(
        default=False, metadata=about(Flag(), "Making it ends the hand. A bonus ignores it.")
    )

    only_ranks: tuple[Rank, ...] | None = field(
        default=None,
        converter=takes_ranks_or_none,
        metadata=about(
            OrNone(Ranks(1, 52, repeats=False), "any"), "Every card is one of these ranks."
        ),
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
        checks = impossible_card_count, _suit_on_a_long_hand, _needs_dealer_too, _ranks_twice
        self._check(f"hand class {quoted(self.name)}", checks)


def _suit_on_a_long_hand(hand_class: HandClass) -> Iterator[Problem]:
    most = len(hand_class.ranks) if hand_class.ranks else hand_class.max_cards
    if hand_class.suit and (most is None or most > MAX_PATTERN_CARDS):
        yield Problem("suit", "needs a class of at most three cards: set ranks or max_cards")


def _needs_dealer_too(hand_class: HandClass) -> Iterator[Problem]:
    if not hand_class.dealer_too and (hand_class.dealer_only or hand_class.collects > 1):
        field = "dealer_only" if hand_class.dealer_only else "collects"
        yield Problem(field, "needs a class that the dealer can hold: set dealer_too")


def _ranks_twice(hand_class: HandClass) -> Iterator[Problem]:
    if hand_class.ranks and hand_class.only_ranks:
        yield Problem("only_ranks", "cannot go with ranks, which names every card: keep one")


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
