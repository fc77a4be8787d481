"""The keyed shuffle, as docs/reference/shuffle.md specifies it for every release."""

import os
import struct
from copy import copy
from hashlib import blake2b
from typing import NamedTuple

from cardrules._shoe.deck import Deck
from cardrules._values.cards import Card
from cardrules._values.errors import InvalidRules
from cardrules._values.money import whole_number
from cardrules._values.wording import quoted

KEY_BYTES = 32

_WORD_RANGE = 1 << 64
_SURELY_FAIR = _WORD_RANGE - (1 << 32)
"""A word below this needs no test for modulo bias, since no shoe has 2**32 cards."""
_LOOK_AHEAD = 80
"""Cards before the cut card will be dealt anyway, and are quicker to draw together."""
_pack_label = struct.Struct("<QQB").pack
_unpack_words = struct.Struct("<8Q").unpack


def key_from(seed: int | str | bytes | None) -> bytes:
    if seed is None:
        return os.urandom(KEY_BYTES)
    if (number := whole_number(seed)) is not None:
        tagged = b"int:" + format(number, "x").encode()
    elif isinstance(seed, str):
        tagged = b"str:" + seed.encode("utf-8", "surrogatepass")
    elif isinstance(seed, bytes):
        tagged = b"bytes:" + seed
    else:
        raise InvalidRules("invalid_seed", f"{quoted(seed)} is no seed: use an int, str or bytes")
    return blake2b(tagged, digest_size=KEY_BYTES, person=b"cardrules seed").digest()


def random_words(key: bytes, shuffle: int, block: int, refill: bool = False) -> tuple[int, ...]:
    """Eight 64-bit words of a shuffle's stream."""
    return _unpack_words(blake2b(_pack_label(shuffle, block, refill), key=key).digest())


def draw_from(pool: bytearray, words: tuple[int, ...], replace: bool) -> bytes:
    """Draw one card from the pool for each random word, until the pool is empty."""
    drawn = []
    size = len(pool)
    for word in words:
        if not size:
            break
        index = word % size
        if word > _SURELY_FAIR and word - index > _WORD_RANGE - size:
            continue  # Rejection sampling: such a word would favour the low indexes.
        drawn.append(pool[index])
        if not replace:
            size -= 1
            pool[index] = pool[size]
    del pool[size:]
    return bytes(drawn)


def without(cards: bytes, taken: bytes) -> bytes:
    """Remove one copy of each card that is taken, where there is one."""
    for code in set(taken):
        cards = cards.replace(bytes([code]), b"", taken.count(code))
    return cards


class Arrangement(NamedTuple):
    """Cards fixed in advance, with which a sampled table retraces the view that it came from."""

    top: bytes = b""
    """The first cards out of the shoe, burnt ones included."""
    refill_top: bytes = b""
    """The first cards after a mid-round reshuffle."""
    quiet: bool = False
    """The shuffle was never announced and nothing was burnt, as with a stacked shoe."""


_UNARRANGED = Arrangement()


class Shuffle:
    """The order of the cards after one shuffle, worked out a few at a time as they are needed.

    ``_known`` caches a pure function of the other attributes, and is replaced whole, so tables and
    threads can share a shuffle.
    """

    __slots__ = (
        "_known",
        "arrangement",
        "burnt",
        "cards",
        "deck",
        "key",
        "number",
        "refill",
        "refilled_at",
    )

    voids = True
    """Running out voids the round."""

    def __init__(
        self, deck: Deck, key: bytes, number: int = 0, arrangement: Arrangement = _UNARRANGED
    ) -> None:
        self.deck = deck
        self.key = key
        self.number = number
        self.arrangement = arrangement
        self.burnt = 0 if arrangement.quiet else deck.burn
        self.refilled_at: int | None = None
        self.refill = b""
        """The discards that were shuffled back in at ``refilled_at``."""
        top = arrangement.top
        pool = without(deck.cards, top) if top and not deck.infinite else deck.cards
        self._known = top, pool, 0
        self.cards = top
        """As much of the order as has been asked for, which is quicker to index than to ask."""

    def order(self, length: int) -> bytes:
        """At least the first ``length`` cards, or all of them if there are fewer."""
        order, pool, block = self._known
        if len(order) < length and pool:
            rest, is_refill = bytearray(pool), self.refilled_at is not None
            wanted = max(length, min(length + _LOOK_AHEAD, self.deck.cut))
            while len(order) < wanted and rest:
                words = random_words(self.key, self.number, block, is_refill)
                order += draw_from(rest, words, self.deck.infinite)
                block += 1
            self._known, self.cards = (order, bytes(rest), block), order
        return order

    @property
    def faces(self) -> tuple[Card, ...]:
        """The card of each code."""
        return self.deck.faces

    def is_due(self, position: int, lifted: int = 0) -> bool:
        """Whether the cut card is out. Cards that were lifted but not dealt do not count."""
        is_spent = position - lifted >= self.deck.cut or self.refilled_at is not None
        return is_spent and position > 0 and position >= len(self.arrangement.top)

    def next_shoe(self, deck: Deck) -> "Shuffle":
        return Shuffle(deck, self.key, self.number + 1)

    def kept_for(self, deck: Deck, position: int, *, is_touched: bool) -> "Shuffle":
        """This shoe under rules with the same cards. What it has burnt stays burnt, and unseen.

        A shoe that an effect has touched has had its burn, even if no card has left it.
        """
        kept = copy(self)
        kept.deck = deck
        if self.is_fresh(position) and not is_touched:
            kept.burnt = deck.burn
        return kept

    def for_round(self, position: int) -> tuple["Shuffle", int]:
        return (self.next_shoe(self.deck), 0) if self.is_due(position) else (self, position)

    def is_fresh(self, position: int) -> bool:
        """Whether a round from here is the first after the shuffle."""
        return position == 0 and not self.arrangement.quiet

    def dealing_next(self, position: int, codes: bytes) -> "Shuffle":
        """This shoe, arranged if need be to deal these cards from here."""
        order, burn = self.order(position + len(codes)), min(self.burnt, position)
        if order[position : position + len(codes)] == codes:
            return self
        dealt = order[burn:position] + codes
        top = without(order, dealt)[:burn] + dealt
        arranged = Shuffle(self.deck, self.key, self.number, Arrangement(top))
        arranged.burnt = burn
        return arranged

    def refilled(self, round_start: int, position: int, in_play: bytes = b"") -> "Shuffle | None":
        """This empty shoe, continued with the discards of earlier rounds if there are any.

        ``in_play`` are cards that left it before this round, and were kept for it.
        """
        if not (discards := without(self.discards(round_start), in_play)):
            return None
        # A shoe that was kept from other rules keeps out no more cards than these would burn.
        discards += self.order(self.burnt)[self.deck.burn : self.burnt]
        return self.continued_with(position, discards)

    def continued_with(self, position: int, discards: bytes) -> "Shuffle":
        """This shoe, which ends at this position, with these cards shuffled in after it."""
        longer = copy(self)
        longer.refilled_at, longer.refill = position, bytes(sorted(discards))
        top = self.arrangement.refill_top
        longer._known = self.order(position) + top, without(longer.refill, top), 0
        return longer

    def after_draw(self, start: int, end: int) -> "Shuffle":
        """Cards that are drawn before any table has dealt count as burnt, so no view shows them."""
        if start not in (0, self.burnt) or self.deck.infinite:
            return self
        drawn = copy(self)
        drawn.burnt = end
        return drawn

    def discards(self, round_start: int) -> bytes:
        """The cards of earlier rounds that are out of the shoe."""
        if self.deck.infinite or self.refilled_at is not None:
            return b""
        return self.order(round_start)[self.burnt : round_start]

    def remaining(self, position: int) -> int | None:
        order, pool, _ = self._known
        return None if self.deck.infinite else len(order) + len(pool) - position

    def identity(self) -> tuple[object, ...]:
        return self.deck, self.key, self.number, self.arrangement, self.burnt, self.refilled_at
