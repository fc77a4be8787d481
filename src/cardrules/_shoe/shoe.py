"""The shoe as users hold it: opaque, so that printing it gives no card away."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, Protocol, TypeAlias

from attrs import field, frozen

from cardrules._shoe.deck import DECKS, RANKS_OF_A_DECK, STANDARD_DECK, Deck, build_deck
from cardrules._shoe.lifted import CarriedCards, lifted_from
from cardrules._shoe.shuffle import Shuffle, key_from
from cardrules._shoe.stacked import Stacked
from cardrules._values.cards import MAX_CARDS_GIVEN, MAX_CUSTOM_CARDS, Card, to_cards
from cardrules._values.errors import BadValue, InvalidRules, Problem, ShoeExhausted, invalid_rules
from cardrules._values.kinds import Kind, Whole
from cardrules._values.wording import counted, pretty_as_repr, quoted

Source: TypeAlias = Shuffle | Stacked


class _CustomCard(Protocol):
    """All that a shoe knows of a ``CustomCard``."""

    @property
    def card(self) -> Card: ...
    @property
    def copies(self) -> int: ...


def _identity(source: Source) -> tuple[object, ...]:
    return source.identity()


@frozen(repr=False, init=False)
class Shoe:
    """The cards to come. Get one from ``Shoe.shuffled``, ``Shoe.stacked`` or ``table.shoe``."""

    _source: Source = field(eq=_identity, repr=False)
    _position: int
    _carried: CarriedCards | None = field(default=None, repr=False)

    def __init__(
        self,
        source: object = None,
        position: int = 0,
        carried: CarriedCards | None = None,
        **_: object,
    ) -> None:
        if not isinstance(source, Source):
            way_out = 'use Shoe.shuffled(decks=6) or Shoe.stacked("AS KH")'
            raise InvalidRules("invalid_shoe", f"a Shoe is not made directly: {way_out}")
        self.__attrs_init__(source, position, carried)

    @staticmethod
    def shuffled(
        decks: int | None = 6,
        *,
        seed: int | str | bytes | None = None,
        ranks: Iterable[str | int] | Mapping[str, int] = STANDARD_DECK,
        custom_cards: Iterable[_CustomCard] = (),
    ) -> "Shoe":
        """A shoe in the order that a table with these cards and this seed would deal.

        By itself it never burns a card or reshuffles. Any table with the same cards takes it.
        """
        deck = build_deck(
            _checked("ranks", RANKS_OF_A_DECK, ranks),
            _copies_of(custom_cards),
            decks=_checked("decks", DECKS, decks),
        )
        if not deck.cards:
            raise invalid_rules(
                "invalid shoe", [Problem("ranks", "give at least one")], "invalid_field"
            )
        return Shoe(Shuffle(deck, key_from(seed)), 0)

    @staticmethod
    def stacked(cards: str | Iterable[Card | str] = "") -> "Shoe":
        """A shoe that deals exactly these cards, such as ``"AS KH 9D"``, and is never shuffled."""
        return Shoe(Stacked.of(to_cards(cards)), 0)

    def draw(self, count: int = 1) -> tuple[tuple[Card, ...], "Shoe"]:
        """The next cards, and the shoe that is left. Too few raise ``ShoeExhausted``.

        An infinite deck gives a million cards from one seed.
        """
        count = _checked("count", Whole(0, MAX_CARDS_GIVEN), count)
        left = MAX_CARDS_GIVEN - self._position if self.remaining is None else self.remaining
        if count > left:
            cause = f"cannot draw {counted(count, 'card')}, with {left} left: take a new shoe"
            raise ShoeExhausted("shoe_exhausted", cause, to=None, box=None, hand_index=None)
        source, start, carried = self._source, self._position, self._carried
        lifted = [each.card for each in carried.top[:count] if each.card] if carried else []
        end = start + count - len(lifted)
        cards = (*lifted, *(source.faces[code] for code in source.order(end)[start:end]))
        carried = carried and carried._replace(top=carried.top[count:])
        return cards, Shoe(source.after_draw(start, end) if end > start else source, end, carried)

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


def _checked(name: str, kind: Kind, value: object) -> Any:
    try:
        return kind.check(value)
    except BadValue as fault:
        raise invalid_rules("invalid shoe", [Problem(name, str(fault))], "invalid_field") from None


def _copies_of(custom_cards: Iterable[_CustomCard]) -> dict[Card, int]:
    with suppress(AttributeError, TypeError):
        given = list(islice(custom_cards, MAX_CUSTOM_CARDS + 1))
        if (
            len(copies := {each.card: each.copies for each in given})
            == len(given)
            <= MAX_CUSTOM_CARDS
        ):
            return copies
    cause = f"must be a list of up to {MAX_CUSTOM_CARDS} different CustomCard values"
    raise invalid_rules("invalid shoe", [Problem("custom_cards", cause)], "invalid_field")


def for_round(shoe: Shoe) -> tuple[Source, int, CarriedCards | None]:
    """The source, position and carried cards after any shuffle that is due."""
    source, position, carried = shoe._source, shoe._position, shoe._carried
    if carried is None or shoe.shuffle_due:
        source, position = source.for_round(position)
        return source, position, None
    if isinstance(source, Stacked):
        source, position = source.for_round(position)
    return source, position, carried._replace(ready=True)


def opening_shoe(deck: Deck, seed: int | str | bytes | None, shoe: Shoe | None) -> Shoe:
    """The shoe of a new table, from its ``seed`` or its ``shoe`` argument."""
    if shoe is None:
        return Shoe(Shuffle(deck, key_from(seed)), 0)
    if seed is not None:
        raise InvalidRules("invalid_shoe", "a seed and a shoe both fix the cards: pass only one")
    return shoe


def shoe_for_deck(shoe: Shoe, deck: Deck) -> tuple[Source, int, CarriedCards | None]:
    """The shoe's source, position and carried cards, for a round at a table with this deck."""
    if not isinstance(shoe, Shoe):
        raise InvalidRules(
            "invalid_shoe", f'{quoted(shoe)} is not a Shoe: use Shoe.stacked("AS KH 9D")'
        )
    if isinstance(shoe._source, Shuffle) and deck.has_the_cards_of(shoe._source.deck):
        kept = shoe._source.kept_for(deck, shoe._position, is_touched=shoe._carried is not None)
        shoe = Shoe(kept, shoe._position, shoe._carried)
    source, position, carried = for_round(shoe)
    if source.deck == deck:
        return source, position, carried
    if isinstance(source, Stacked):
        lifted = lifted_from(carried, source.deck).top if carried and source.deck else b""
        return source.left_for(deck, position, lifted), 0, None
    raise InvalidRules(
        "invalid_shoe",
        "this shoe was shuffled with other cards than these rules have: pass a seed instead",
    )
