"""A saved ``Shoe``, which has no rules beside it and so must list its own cards."""

from types import SimpleNamespace
from typing import Any

from cardrules._saving.audit import inconsistent
from cardrules._saving.codecs.base import FLAG, WHOLE, Codec, list_of, object_of, or_null
from cardrules._saving.codecs.shoe import (
    CARRIED,
    SHOE,
    StackedShoe,
    loaded_carried,
    loaded_source,
    saved_carried,
    saved_shuffle,
)
from cardrules._saving.codecs.values import PILE
from cardrules._shoe.deck import MAX_CARDS, Deck, deck_with
from cardrules._shoe.shoe import Shoe
from cardrules._shoe.shuffle import Shuffle
from cardrules._shoe.stacked import Stacked
from cardrules._values.cards import CARDS, MAX_CARDS_GIVEN, MAX_CUSTOM_CARDS, Card
from cardrules._values.errors import BadValue


def _deck(counts: tuple[int, ...], custom: tuple[Card, ...], **rest: Any) -> Deck:
    if len({*CARDS, *custom}) != len(CARDS) + len(custom) or len(custom) > MAX_CUSTOM_CARDS:
        raise BadValue(f"custom must be up to {MAX_CUSTOM_CARDS} different labelled cards")
    if len(counts) != len(CARDS) + len(custom) or not 0 < sum(counts) <= MAX_CARDS:
        raise BadValue(f"counts must have one number for each card, and 1 to {MAX_CARDS:,} in all")
    return deck_with(counts, custom, **rest)


_DECK = object_of(_deck, counts=list_of(WHOLE), custom=PILE, infinite=FLAG, burn=WHOLE, cut=WHOLE)
_SAVED = object_of(
    SimpleNamespace,
    deck=or_null(_DECK),
    shoe=SHOE,
    marks=CARRIED,
    ready=FLAG,
    refill=or_null(object_of(SimpleNamespace, at=WHOLE, cards=PILE)),
)


def _write(shoe: Shoe) -> object:
    source, position, carried = shoe._source, shoe._position, shoe._carried
    saved = SimpleNamespace(deck=source.deck, ready=bool(carried and carried.ready), refill=None)
    saved.marks = source.deck and saved_carried(carried, source.deck)
    if isinstance(source, Stacked):
        cards, used = (
            [source.faces[code] for code in each] for each in (source.cards, source.used)
        )
        dealt, to_come = tuple(cards[:position]), tuple(cards[position:])
        saved.shoe = StackedShoe(dealt, to_come, tuple(used), source.voids)
    else:
        saved.shoe = saved_shuffle(source, position)
        if source.refilled_at is not None:
            saved.refill = SimpleNamespace(
                at=source.refilled_at, cards=source.deck.cards_of(source.refill)
            )
    return _SAVED.write(saved)


def _read(data: object) -> Shoe:
    saved = _SAVED.read(data)
    deck, shoe = saved.deck, saved.shoe
    if isinstance(shoe, StackedShoe):
        position, cards = len(shoe.dealt), shoe.dealt + shoe.to_come
        if deck is None:
            return Shoe(Stacked.of(cards), position)
        shoe = shoe._replace(dealt=cards)
    elif deck is None:
        raise inconsistent("shoe", "it is shuffled, and has no deck")
    else:
        position = shoe.position
    source = loaded_source(shoe, deck)
    if saved.refill and isinstance(source, Shuffle) and not deck.infinite:
        source = source.continued_with(saved.refill.at, deck.codes_of(saved.refill.cards))
    left = source.remaining(position)
    if position > MAX_CARDS_GIVEN if left is None else left < 0:
        raise inconsistent("shoe", f"it has no card {position}")
    carried = loaded_carried(saved.marks, deck)
    return Shoe(source, position, carried and carried._replace(ready=saved.ready))


LOOSE_SHOE = Codec(_write, _read)
