"""The kernel's shoe, and the count of what has left it.

The cards lie in one array: burnt, then discards, then this round's, then those to come. A shuffle
is Fisher and Yates's, carried only a little past the cut card, and further if a round needs it.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from cardrules.simulation._compiler.jit import inlined, not_inlined
from cardrules.simulation._counts.bands import CountScale, band_of, scale_of
from cardrules.simulation._counts.counting import deck_for
from cardrules.simulation._kernel.lookup import NO_CARD, ROW, Array
from cardrules.simulation._runs.betting import Betting

inlined(band_of)

_Generator: TypeAlias = tuple[np.uint64, np.uint64, np.uint64, np.uint64]
_BITS = 44
"""Random bits to a card. Scaled to n cards, they favour none by more than n parts in 2**44."""

_STATE = np.dtype(
    [
        ("generator", np.uint64, 4),
        ("shuffles", np.int64),
        ("round_start", np.uint32),
        ("dealt", np.uint32),  # Burnt cards included.
        ("ready", np.uint32),  # The cards up to here are shuffled.
        ("counted", np.uint32),  # The cards up to here have been counted.
        ("burnt", np.uint32),  # Those that were burnt unseen.
        ("unseen_tags", np.int64),
        ("ran_out", np.bool_),  # The discards were reshuffled, or there were none.
        ("empty", np.bool_),
    ],
    align=True,
)


class Shoe(NamedTuple):
    cards: Array
    unshuffled: Array
    """What an infinite deck draws from."""
    state: Any
    infinite: bool
    burn: int
    cut: int
    lookahead: int
    """Enough cards for most rounds."""
    tags: Array
    """By card, as in the scale, and 0 for ``NO_CARD``."""
    all_tags: int
    scale: CountScale


def new_shoe(job: Betting, key: bytes, lookahead: int = 0) -> Shoe:
    """A shoe that is due for its first shuffle. A key of zeros deals the cards as they lie."""
    deck = deck_for(job.rules)
    lookahead = lookahead or 3 * job.boxes + 5
    codes = deck.cards * (lookahead // len(deck.cards) + 1 if deck.infinite else 1)
    cards = np.frombuffer(codes, np.uint8).copy()
    scale = scale_of(job.rules, job.counting)
    state = np.zeros(1, _STATE)[0]
    state["generator"] = np.frombuffer(key, "<u8")
    state["ran_out"] = True
    return Shoe(
        cards=cards,
        unshuffled=cards.copy(),
        state=state,
        infinite=deck.infinite,
        burn=deck.burn,
        cut=deck.cut,
        lookahead=lookahead,
        tags=np.pad(scale.tags, (0, ROW - len(scale.tags))),
        all_tags=int(scale.tags[list(deck.cards)].sum()),
        scale=scale,
    )


@inlined
def start_round(shoe: Shoe) -> None:
    state = shoe.state
    if state["dealt"] >= shoe.cut or state["ran_out"]:
        state["shuffles"] += 1
        state["ran_out"] = state["empty"] = False
        state["ready"] = 0
        _shuffle_up_to(shoe, max(shoe.cut, shoe.burn) + shoe.lookahead)
        state["dealt"] = shoe.burn
        _restart_count(shoe)
    state["round_start"] = state["dealt"]


@inlined
def turn_up_and_burn(shoe: Shoe, count: int) -> None:
    """Show the top card of a new shoe, which is counted, and burn so many more, which are not."""
    state = shoe.state
    state["unseen_tags"] -= shoe.tags[shoe.cards[0]]
    state["burnt"] = count
    state["round_start"] = state["dealt"] = state["counted"] = 1 + count


@inlined
def draw_first_cards(shoe: Shoe, count: int) -> None:
    """Draw the deal's cards in one go. The engine has checked that there are enough."""
    state = shoe.state
    while state["ready"] < state["round_start"] + count:
        state["dealt"] = state["ready"]
        _shuffle_more(shoe)
    state["dealt"] = state["round_start"] + count


@inlined
def card_of_round(shoe: Shoe, index: int) -> int:
    card: int = shoe.cards[np.uint32(shoe.state["round_start"] + index)]
    return card


@inlined
def draw(shoe: Shoe) -> int:
    state = shoe.state
    if state["dealt"] == state["ready"]:
        _shuffle_more(shoe)
        if state["empty"]:
            return NO_CARD
    card: int = shoe.cards[state["dealt"]]
    state["dealt"] += 1
    return card


@inlined
def count_band(shoe: Shoe, hidden_cards: int, hidden_tags: int) -> int:
    """The count's band, for one who has not seen some dealt cards."""
    state = shoe.state
    tags, cards = shoe.all_tags, shoe.scale.deck_size
    if not shoe.infinite:
        for position in range(state["counted"], state["dealt"]):
            state["unseen_tags"] -= shoe.tags[shoe.cards[position]]
        state["counted"] = state["dealt"]
        tags = state["unseen_tags"] + hidden_tags
        cards = len(shoe.cards) + state["burnt"] + hidden_cards - state["dealt"]
    return band_of(shoe.scale, tags, cards)


@inlined
def _shuffle_up_to(shoe: Shoe, end: int) -> None:
    cards, state, size = shoe.cards, shoe.state, len(shoe.cards)
    words = state["generator"]
    generator = words[0], words[1], words[2], words[3]
    start, state["ready"] = state["ready"], min(end, size)
    for top in range(start, state["ready"]):
        generator, bits = _next_bits(generator)
        if shoe.infinite:
            cards[top] = shoe.unshuffled[(top + (bits * size >> _BITS)) % size]
        else:
            chosen = np.uint32(top + (bits * (size - top) >> _BITS))
            cards[top], cards[chosen] = cards[chosen], cards[top]
    words[0], words[1], words[2], words[3] = generator


@not_inlined
def _shuffle_more(shoe: Shoe) -> None:
    state = shoe.state
    if state["dealt"] == len(shoe.cards):
        if shoe.infinite:
            state["dealt"] = 0
        else:
            _reshuffle_discards(shoe)
        state["ready"] = state["dealt"]
    _shuffle_up_to(shoe, state["ready"] + shoe.lookahead)


@inlined
def _reshuffle_discards(shoe: Shoe) -> None:
    cards, state = shoe.cards, shoe.state
    in_play = len(cards) - state["round_start"]
    for offset in range(in_play):
        source, target = state["round_start"] + offset, shoe.burn + offset
        cards[source], cards[target] = cards[target], cards[source]
    state["round_start"] = shoe.burn
    state["dealt"] = shoe.burn + in_play
    state["ran_out"] = True
    state["empty"] = state["dealt"] == len(cards)
    _restart_count(shoe)


@inlined
def _restart_count(shoe: Shoe) -> None:
    shoe.state["counted"] = shoe.state["burnt"] = shoe.burn
    shoe.state["unseen_tags"] = shoe.all_tags


@inlined
def _next_bits(generator: _Generator) -> tuple[_Generator, int]:
    """One step of Blackman and Vigna's xoshiro256+, and the top bits of its output."""
    a, b, c, d = generator
    bits = int(np.int64((a + d) >> np.uint64(64 - _BITS)))
    c ^= a
    d ^= b
    rotated = (d << np.uint64(45)) | (d >> np.uint64(19))
    return (a ^ d, b ^ c, c ^ (b << np.uint64(17)), rotated), bits
