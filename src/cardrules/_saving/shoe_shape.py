"""A saved shoe, as it stood before the last deal."""

import re
from typing import NamedTuple

from cardrules._engine.history import History
from cardrules._engine.shoe import Source
from cardrules._engine.shuffle import KEY_BYTES, Arrangement, Shuffle
from cardrules._engine.stacked import Stacked
from cardrules._judging.deck import Deck
from cardrules._saving.audit import check_ranks, inconsistent
from cardrules._saving.plain_values import PILE
from cardrules._saving.shapes import FLAG, WHOLE, Shape, object_of, one_of, option, or_null
from cardrules._values.errors import Unfit


class ShuffledShoe(NamedTuple):
    key: bytes
    number: int
    position: int
    arranged: Arrangement | None
    burnt: int | None = None
    """``None`` in format 1, where it was always as many as the rules say."""


class StackedShoe(NamedTuple):
    dealt: bytes
    to_come: bytes
    used: bytes
    voids: bool


def _read_key(data: object) -> bytes:
    if type(data) is not str or not re.fullmatch(f"[0-9a-f]{{{2 * KEY_BYTES}}}", data):
        # Without the value: errors get logged, and a damaged key is still most of the key.
        raise Unfit(f"must be {2 * KEY_BYTES} hexadecimal digits")
    return bytes.fromhex(data)


KEY = Shape(bytes.hex, _read_key)
SHUFFLED_PARTS = {
    "key": KEY,
    "number": WHOLE,
    "position": WHOLE,
    "arranged": or_null(object_of(Arrangement, top=PILE, refill_top=PILE, quiet=FLAG)),
}
STACKED = option(StackedShoe, dealt=PILE, to_come=PILE, used=PILE, voids=FLAG)
SHOE = one_of(shuffled=option(ShuffledShoe, **SHUFFLED_PARTS, burnt=WHOLE), stacked=STACKED)


def saved_shoe(history: History) -> ShuffledShoe | StackedShoe:
    source = history.source
    if isinstance(source, Stacked):
        return StackedShoe(source.cards, history.cards_to_come, source.used, source.voids)
    arranged = source.arrangement if any(source.arrangement) else None
    return ShuffledShoe(source.key, source.number, history.position, arranged, source.burnt)


def loaded_shoe(shoe: ShuffledShoe | StackedShoe, deck: Deck) -> tuple[Source, int, bytes]:
    """The cards, the position in them, and the cards to come."""
    if isinstance(shoe, StackedShoe):
        check_ranks("table", deck, shoe.dealt + shoe.used)
        return Stacked(shoe.dealt, deck, shoe.used, shoe.voids), 0, shoe.to_come
    arranged = shoe.arranged or Arrangement()
    check_ranks("table", deck, arranged.top + arranged.refill_top)
    if shoe.position > max(len(deck.cards), len(arranged.top)):
        raise inconsistent("table", f"no round starts at card {shoe.position} of this shoe")
    shuffle = Shuffle(deck, shoe.key, shoe.number, arranged)
    if shoe.burnt is not None:
        shuffle.burnt = shoe.burnt
    return shuffle, shoe.position, b""
