"""The shoe as users hold it: opaque, so that printing it gives no card away."""

from collections.abc import Iterable
from typing import TypeAlias

from attrs import field, frozen

from cardrules._shoe.deck import Deck
from cardrules._shoe.lifted import CarriedCards, lifted_from
from cardrules._shoe.shuffle import Shuffle
from cardrules._shoe.stacked import Stacked
from cardrules._values.cards import Card, to_cards
from cardrules._values.errors import InvalidRules
from cardrules._values.wording import pretty_as_repr, quoted

Source: TypeAlias = Shuffle | Stacked


def _identity(source: Source) -> tuple[object, ...]:
    return source.identity()


@frozen(repr=False)
class Shoe:
    """The cards to come. Get one from ``Shoe.stacked`` or ``table.shoe``."""

    _source: Source = field(eq=_identity, repr=False)
    _position: int
    _carried: CarriedCards | None = field(default=None, repr=False)

    @staticmethod
    def stacked(cards: str | Iterable[Card | str] = "") -> "Shoe":
        """A shoe that deals exactly these cards, such as ``"AS KH 9D"``, and is never shuffled."""
        return Shoe(Stacked.of(to_cards(cards)), 0)

    @property
    def remaining(self) -> int | None:
        """How many cards are left; ``None`` for an infinite deck."""
        left = self._source.remaining(self._position)
        return left + len(self._carried.top) if self._carried and left is not None else left

    @property
    def shuffle_due(self) -> bool:
        """Whether the next round starts with a shuffle."""
        if self._carried is None:
            return self._source.is_due(self._position) or self._source.is_fresh(self._position)
        return not self._carried.ready and self._source.is_due(
            self._position, len(self._carried.top)
        )

    def __repr__(self) -> str:
        kind = "stacked" if isinstance(self._source, Stacked) else "shuffled"
        left = "infinite" if self.remaining is None else f"{self.remaining} cards left"
        return f"<Shoe: {kind}, {left}>"

    _repr_pretty_ = pretty_as_repr


def for_round(shoe: Shoe) -> tuple[Source, int, CarriedCards | None]:
    source, position, carried = shoe._source, shoe._position, shoe._carried
    if carried is None or shoe.shuffle_due:
        source, position = source.for_round(position)
        return source, position, None
    if isinstance(source, Stacked):
        source, position = source.for_round(position)
    return source, position, carried._replace(ready=True)


def shoe_for_deck(shoe: Shoe, deck: Deck) -> tuple[Source, int, CarriedCards | None]:
    """The shoe's source, position and carried cards, for a round at a table with this deck."""
    if not isinstance(shoe, Shoe):
        raise InvalidRules(
            "invalid_shoe", f'{quoted(shoe)} is not a Shoe: use Shoe.stacked("AS KH 9D")'
        )
    source, position, carried = for_round(shoe)
    if source.deck == deck:
        return source, position, carried
    if isinstance(source, Stacked):
        lifted = lifted_from(carried, source.deck).top if carried and source.deck else b""
        return source.left_for(deck, position, lifted), 0, None
    raise InvalidRules(
        "invalid_shoe", "this shoe was shuffled for other rules: pass a seed instead"
    )
