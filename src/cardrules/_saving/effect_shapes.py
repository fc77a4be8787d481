"""The shapes of effects, and of what they leave on a shoe."""

from cardrules import effects
from cardrules._saving.plain_values import CARD, PLAYER
from cardrules._saving.shapes import FLAG, WHOLE, Shape, list_of, object_of, one_of, option, or_null
from cardrules._shoe.marks import Marked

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
)

_PLAYERS = Shape(sorted, lambda data: frozenset(list_of(PLAYER).read(data)))


def marked(card: Shape) -> Shape:
    return object_of(Marked, card=card, seen_by=or_null(_PLAYERS), conjured=FLAG)
