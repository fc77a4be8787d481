"""A saved shoe, as it stood before the last deal."""

import re
from functools import partial
from typing import NamedTuple

from cardrules._engine.replay.history import History
from cardrules._judging.deck import deck_of
from cardrules._saving.audit import codes_in, inconsistent
from cardrules._saving.codecs.base import (
    FLAG,
    WHOLE,
    Codec,
    list_of,
    object_of,
    one_of,
    option,
    or_null,
)
from cardrules._saving.codecs.effects import known_card
from cardrules._saving.codecs.values import CARD, PILE
from cardrules._shoe.deck import Deck
from cardrules._shoe.lifted import CarriedCards, Discards, KnownCard
from cardrules._shoe.shoe import Source
from cardrules._shoe.shuffle import KEY_BYTES, Arrangement, Shuffle
from cardrules._shoe.stacked import Stacked
from cardrules._values.cards import MAX_CARDS_GIVEN, Card
from cardrules._values.errors import BadValue


class _Arranged(NamedTuple):
    top: tuple[Card, ...] = ()
    refill_top: tuple[Card, ...] = ()
    quiet: bool = False


class ShuffledShoe(NamedTuple):
    key: bytes
    number: int
    position: int
    arranged: _Arranged | None
    burnt: int | None = None
    """``None`` in format 1, where it was always as many as the rules say."""


class StackedShoe(NamedTuple):
    dealt: tuple[Card, ...]
    to_come: tuple[Card, ...]
    used: tuple[Card, ...]
    voids: bool


def _read_key(data: object) -> bytes:
    if type(data) is not str or not re.fullmatch(f"[0-9a-f]{{{2 * KEY_BYTES}}}", data):
        # Without the value: errors get logged, and a damaged key is still most of the key.
        raise BadValue(f"must be {2 * KEY_BYTES} hexadecimal digits")
    return bytes.fromhex(data)


KEY = Codec(bytes.hex, _read_key)
SHUFFLED_PARTS = {
    "key": KEY,
    "number": WHOLE,
    "position": WHOLE,
    "arranged": or_null(object_of(_Arranged, top=PILE, refill_top=PILE, quiet=FLAG)),
}
STACKED = option(StackedShoe, dealt=PILE, to_come=PILE, used=PILE, voids=FLAG)
SHOE = one_of(shuffled=option(ShuffledShoe, **SHUFFLED_PARTS, burnt=WHOLE), stacked=STACKED)


class SavedCarriedCards(NamedTuple):
    top: tuple[KnownCard, ...]
    shown: tuple[Card, ...]
    glimpsed: tuple[KnownCard, ...]


_KNOWN_CARDS = list_of(known_card(CARD))
CARRIED = or_null(object_of(SavedCarriedCards, top=_KNOWN_CARDS, shown=PILE, glimpsed=_KNOWN_CARDS))


def saved_carried(carried: CarriedCards | None, deck: Deck) -> SavedCarriedCards | None:
    if carried is None:
        return None
    top, (shown, glimpsed), _ = carried
    return SavedCarriedCards(top, deck.cards_of(shown), glimpsed)


def loaded_carried(saved: SavedCarriedCards | None, deck: Deck) -> CarriedCards | None:
    if saved is None:
        return None
    codes_in("table", deck, [each.card for each in saved.top + saved.glimpsed if each.card])
    return CarriedCards(saved.top, Discards(codes_in("table", deck, saved.shown), saved.glimpsed))


def saved_shoe(history: History) -> ShuffledShoe | StackedShoe:
    source, cards_of = history.source, deck_of(history.rules).cards_of
    if isinstance(source, Stacked):
        dealt, used = cards_of(source.cards), cards_of(source.used)
        return StackedShoe(dealt, history.cards_to_come, used, source.voids)
    return saved_shuffle(source, history.position)


def saved_shuffle(source: Shuffle, position: int) -> ShuffledShoe:
    cards_of, (top, refill_top, quiet) = source.deck.cards_of, source.arrangement
    arranged = _Arranged(cards_of(top), cards_of(refill_top), quiet)
    return ShuffledShoe(
        key=source.key,
        number=source.number,
        position=position,
        arranged=arranged if any(arranged) else None,
        burnt=source.burnt,
    )


def loaded_shoe(
    shoe: ShuffledShoe | StackedShoe, deck: Deck
) -> tuple[Source, int, tuple[Card, ...]]:
    """The cards, the position in them, and the cards to come."""
    source = loaded_source(shoe, deck)
    if isinstance(shoe, StackedShoe):
        return source, 0, shoe.to_come
    left = source.remaining(shoe.position)
    if shoe.position > MAX_CARDS_GIVEN if left is None else left < 0:
        raise inconsistent("table", f"no round starts at card {shoe.position} of this shoe")
    return source, shoe.position, ()


def loaded_source(shoe: ShuffledShoe | StackedShoe, deck: Deck) -> Source:
    codes = partial(codes_in, "table", deck)
    if isinstance(shoe, StackedShoe):
        return Stacked(codes(shoe.dealt), deck, codes(shoe.used), shoe.voids)
    top, refill_top, quiet = shoe.arranged or _Arranged()
    shuffle = Shuffle(
        deck, shoe.key, shoe.number, Arrangement(codes(top), codes(refill_top), quiet)
    )
    if shoe.burnt is not None:
        shuffle.burnt = shoe.burnt
    return shuffle
