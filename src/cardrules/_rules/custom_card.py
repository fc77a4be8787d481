"""Custom cards: a face, the host's label, and what the card counts."""

from collections.abc import Iterable
from typing import Any

from attrs import field, frozen

from cardrules._rules.fields import RuleValue, about
from cardrules._rules.kinds import CardValues, LabelledCard, OrNone, Whole
from cardrules._values.cards import Card
from cardrules._values.errors import InvalidCard
from cardrules._values.wording import nearest, quoted


def _takes_card(value: Card | str) -> Any:
    return value


def _takes_values(value: int | Iterable[int] | None) -> Any:
    return value


@frozen(repr=False)
class CustomCard(RuleValue):
    """A card of the host's own, for ``TableRules.custom_cards``.

    Hand classes and side bets that ask for a rank or a suit go by its face.
    """

    card: Card = field(
        converter=_takes_card,
        metadata=about(LabelledCard(), 'A face and a label, like "JS:joker".'),
    )
    points: tuple[int, ...] | None = field(
        default=None,
        converter=_takes_values,
        metadata=about(
            OrNone(CardValues()),
            "Its values, which may be zero or negative; none counts it as its face.",
        ),
    )
    copies: int = field(
        default=1,
        metadata=about(
            Whole(0, 100), "How many each deck holds; 0 for a card that only effects bring in."
        ),
    )

    @property
    def name(self) -> str:
        """The card as it prints."""
        return str(self.card)

    def __attrs_post_init__(self) -> None:
        self._check(f"custom card {quoted(str(self.card))}", ())


def unknown_custom_card(card: Card, known: Iterable[Card]) -> InvalidCard:
    names = {str(each).casefold(): str(each) for each in known if each.label is not None}
    way_out = "add it to their custom_cards, with copies=0 if it is not to be shuffled in"
    if near := nearest(str(card).casefold(), names, 0.8):
        way_out = f"did you mean {quoted(names[near])}? If not, {way_out}"
    message = f"these rules have no card {quoted(str(card))}: {way_out}"
    return InvalidCard("unknown_custom_card", message)
