"""The codecs for effects, and for the cards that they lift."""

from typing import NamedTuple

from cardrules import effects
from cardrules._saving.codecs.base import (
    FLAG,
    TEXT,
    WHOLE,
    Codec,
    list_of,
    object_of,
    one_of,
    option,
    or_null,
)
from cardrules._saving.codecs.values import CARD, MONEY, PLAYER
from cardrules._shoe.lifted import KnownCard
from cardrules._values.cards import Card

PLACE = one_of(
    hand=option(effects.HandCard, box=WHOLE, hand_index=WHOLE, index=WHOLE),
    dealer=option(effects.DealerCard, index=WHOLE),
    shoe=option(effects.ShoeCard, depth=WHOLE),
)
EFFECT = one_of(
    reveal=option(effects.Reveal, place=PLACE, to=or_null(PLAYER)),
    swap=option(effects.Swap, one=PLACE, other=PLACE),
    replace=option(effects.Replace, place=PLACE, card=CARD),
    discard=option(effects.Discard, place=PLACE),
    insert=option(effects.Insert, place=PLACE, card=CARD),
    pay=option(effects.Pay, player=PLAYER, amount=MONEY, name=TEXT),
)

_PLAYERS = Codec(sorted, lambda data: frozenset(list_of(PLAYER).read(data)))


class _SavedKnownCard(NamedTuple):
    card: Card | None
    seen_by: frozenset[str] | None
    conjured: bool


def known_card(card: Codec) -> Codec:
    saved = object_of(_SavedKnownCard, card=card, seen_by=or_null(_PLAYERS), conjured=FLAG)
    return Codec(
        lambda known: saved.write(_SavedKnownCard(*known)),
        lambda data: KnownCard(*saved.read(data)),
    )
