"""Custom cards: a face, the host's label, and what the card counts."""

from collections.abc import Iterable
from typing import Any

from attrs import field, frozen

from cardrules._rules.fields import RuleValue, about
from cardrules._values.cards import Card
from cardrules._values.kinds import CardValues, LabelledCard, OrNone, Whole
from cardrules._values.wording import quoted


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
