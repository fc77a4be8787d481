"""Making up a table that agrees with all that a view knows, for tree search.

The hidden cards are drawn from the unseen ones, a shoe is arranged to deal the round again, and the
view's own calls are rerun on it.
"""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import count

from cardrules._engine import revision
from cardrules._engine.history import History, tables_from
from cardrules._engine.shuffle import (
    Arrangement,
    Shuffle,
    draw_from,
    key_from,
    random_words,
    without,
)
from cardrules._engine.story import Story, ToldHand
from cardrules._engine.table import Table
from cardrules._engine.view import View, require_view, rules_of_round, story_of
from cardrules._judging.allowed_actions import MOST_OPEN, PLAYING_ACTIONS
from cardrules._judging.deck import Deck
from cardrules._judging.judge import Judge, judge_of
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import CODES, cards_of
from cardrules._values.errors import CardRulesError, InvalidRecord, InvalidRules
from cardrules._values.money import simplest

_GUESSING_STREAM = 2**64 - 1  # A shuffle number that no table reaches.
_TRIES_PER_HAND = 2000
_FRESH_STARTS = 5


def sample_table(view: View, *, seed: int | str | bytes) -> Table:
    """A table of which this is the view, with the hidden cards and the shoe made up from the seed.

    The hidden cards agree with what play has shown: a failed peek rules out a natural, and a
    face-down hand that stood has not bust.
    """
    require_view(view)
    if seed is None:
        raise InvalidRules("invalid_seed", "sample_table needs a seed: use an int, str or bytes")
    key, story = key_from(seed), story_of(view)
    judge, picker = judge_of(rules_of_round(view)), _Picker(key)
    seen = bytes(CODES[card] for card in story.cards if card)
    pool = without(judge.deck.cards, judge.deck.used(view._discards, seen))
    codes, pool = _guess_hidden_cards(view, story, judge, pool, picker)
    arrangement, position = _arrange(judge.deck, view._discards, story, codes, pool, picker)
    opening = {
        player: simplest(view.bankrolls.get(player, 0) - story.gains[player])
        for player in (*view.bankrolls, *story.gains)
    }
    history = History(
        revision.PRESENT,
        judge.rules,
        Shuffle(judge.deck, key, 0, arrangement),
        position,
        opening,
        view.funds_checked,
        view.step - story.moves - bool(view.boxes),
        tuple(box.bet for box in view.boxes),
        view._calls,
        new_key=key,
    )
    try:
        table = deque(tables_from(history), maxlen=1).pop()
    except CardRulesError as error:
        raise _no_such_table() from error
    if len(table._state.journal.whole_log()) != len(view._log) or table.bankrolls != view.bankrolls:
        raise _no_such_table()
    return table


def _no_such_table() -> InvalidRecord:
    return InvalidRecord(
        "impossible_view", "no shuffled shoe deals this view's round: take a new one with view_of"
    )


class _Picker:
    """Picks cards with the sample's key."""

    def __init__(self, key: bytes) -> None:
        self._words: Iterator[int] = (
            word for block in count() for word in random_words(key, _GUESSING_STREAM, block)
        )

    def pick(self, pool: bytes, number: int, replace: bool) -> tuple[bytes, bytes]:
        """That many cards or as many as there are, and what is left of the pool."""
        rest, picked = bytearray(pool), bytearray()
        while rest and len(picked) < number:
            picked += draw_from(rest, (next(self._words),), replace)
        return bytes(picked), bytes(rest)


def _guess_hidden_cards(
    view: View, story: Story, judge: Judge, unseen: bytes, picker: _Picker
) -> tuple[bytes, bytes]:
    """The round's cards with the hidden ones guessed hand by hand, and what is left unseen."""
    codes = bytearray(CODES[card] if card else 0 for card in story.cards)
    hands = (*(hands[0] for hands in story.boxes), story.dealer)
    # Only a stacked shoe can hide cards that are not among the unseen; any card may stand in then.
    sources = [(unseen, judge.deck.infinite)] * _FRESH_STARTS + [(judge.deck.cards, True)]
    for pool, replace in sources:
        guessed = b""
        for box, hand in enumerate(hands):
            places = [place for place in hand.places if story.cards[place] is None]
            fits = _test_for(view, story, judge, box, hand)
            tries = (picker.pick(pool, len(places), replace) for _ in range(_TRIES_PER_HAND))
            found = next((t for t in tries if len(t[0]) == len(places) and fits(t[0])), None)
            if found is None:
                break
            guess, pool = found
            for place, code in zip(places, guess, strict=True):
                codes[place] = code
            guessed += guess
        else:
            return bytes(codes), without(unseen, guessed)
    raise _no_such_table()


def _test_for(
    view: View, story: Story, judge: Judge, box: int, told: ToldHand
) -> Callable[[bytes], bool]:
    """A test of whether these hidden cards would have let the round go as it did."""
    shown = [CODES[card] for card in story.cards_of(told) if card]
    needed = [action for action in told.actions if action in PLAYING_ACTIONS]
    forced = range(len(shown) - told.forced_hits, len(shown))
    if view.turn and view.turn.box == box and view.turn.kind is TurnKind.PLAY:
        needed.append(Action.HIT)  # Open to any face-down hand that has not ended.

    def dealer_fits(hidden: bytes) -> bool:
        dealer = judge.empty_dealer
        for code in (*shown, *hidden):
            dealer = dealer.after[code]
        return not (dealer.natural and story.peek_failed)

    def hand_fits(hidden: bytes) -> bool:
        hand = judge.hand_of(cards_of(hidden))
        for turn, action in enumerate(needed if hidden else ()):
            if action not in hand.actions[MOST_OPEN]:
                return False
            if turn in forced and Action.STAND in hand.actions[MOST_OPEN]:
                return False
            if turn < len(shown):
                hand = hand.after[shown[turn]]
        return True

    return dealer_fits if told is story.dealer else hand_fits


def _arrange(
    deck: Deck, discards: bytes, story: Story, codes: bytes, pool: bytes, picker: _Picker
) -> tuple[Arrangement, int]:
    """A shoe that deals the round again, and the position at which the round starts."""
    if not codes and not discards:
        return Arrangement(), 0
    burnt, _ = picker.pick(pool, deck.burn, replace=False)
    if story.burnt is not None:
        return Arrangement(burnt + codes), 0
    if (cut := story.refilled_at) is not None:
        earlier = burnt + without(deck.cards, burnt + codes[:cut])
        return Arrangement(earlier + codes[:cut], codes[cut:]), len(earlier)
    if discards and len(burnt) == deck.burn:
        return Arrangement(burnt + discards + codes), len(burnt + discards)
    return Arrangement(discards + codes, quiet=True), len(discards)
