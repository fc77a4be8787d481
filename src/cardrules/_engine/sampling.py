"""Making up a table that agrees with all that a view knows, for tree search.

The hidden cards are drawn from the unseen ones, a shoe is arranged to deal the round again, and the
view's own calls are rerun on it.
"""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import count

from cardrules._engine import revision
from cardrules._engine.bet import as_placed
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
from cardrules._engine.view import View, banker_of_round, require_view, rules_of_round, story_of
from cardrules._judging.allowed_actions import MOST_OPEN, PLAYING_ACTIONS
from cardrules._judging.deck import Deck
from cardrules._judging.judge import Judge, judge_of
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import CardRulesError, InvalidRecord, InvalidRules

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
    seen = judge.deck.codes_of(story.cards)
    pool = without(judge.deck.cards, judge.deck.used(view._discards, seen))
    codes, pool = _guess_hidden_cards(view, story, judge, pool, picker)
    burnt, _ = picker.pick(pool, judge.deck.burn, replace=False)
    arrangement, position = _arrange(judge.deck, view._discards, story, codes, burnt)
    shoe = Shuffle(judge.deck, key, 0, arrangement)
    if story.refilled_at is not None:
        shoe.burnt = len(burnt)  # Fewer than the rules say, if the shoe was kept from others.
    history = History(
        revision.PRESENT,
        judge.rules,
        shoe,
        position,
        view._opening_bankrolls,
        banker_of_round(view),
        view.funds_checked,
        view.step - story.moves - bool(view.boxes),
        as_placed(judge.rules, [box.bet for box in view.boxes]),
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
    codes = bytearray(judge.deck.code_of[card] if card else 0 for card in story.cards)
    hands = [*(hand for hands in story.boxes for hand in hands), story.dealer]
    # Only a stacked shoe can hide cards that are not among the unseen; any card may stand in then.
    sources = [(unseen, judge.deck.infinite)] * _FRESH_STARTS + [(judge.deck.cards, True)]
    for pool, replace in sources:
        guessed = b""
        for hand in hands:
            places = [place for place in hand.places if story.cards[place] is None]
            fits = _test_for(view, story, judge, hand)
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


def _test_for(view: View, story: Story, judge: Judge, told: ToldHand) -> Callable[[bytes], bool]:
    """A test of whether these hidden cards would have let the round go as it did."""
    taken = [action for action in told.actions if action in PLAYING_ACTIONS]
    hits = [number for number, action in enumerate(taken) if action is Action.HIT]
    forced = hits[len(hits) - told.forced_hits :]
    turn, first_cards = view.turn, 2 if told.split else judge.rules.cards_dealt
    in_turn = turn and turn.kind is TurnKind.PLAY and told is story.boxes[turn.box][turn.hand_index]

    def with_guess(hidden: bytes) -> bytes:
        guesses = iter(hidden)
        return bytes(
            judge.deck.code_of[card] if card else next(guesses) for card in story.cards_of(told)
        )

    def dealer_fits(hidden: bytes) -> bool:
        return not (story.peek_failed and judge.dealer_of(with_guess(hidden)).natural)

    def hand_fits(hidden: bytes) -> bool:
        cards = judge.deck.cards_of(with_guess(hidden))
        for number, action in enumerate([*taken, None] if in_turn else taken):
            doubles = taken[:number].count(Action.DOUBLE)
            held = cards[: first_cards + number]
            hand = judge.hand_of(held, split=told.split, doubles=doubles, altered=told.altered)
            allowed = set(hand.actions[MOST_OPEN])
            # A hand with no choice would have been turned over.
            if allowed <= {Action.STAND} or action not in {None, *allowed}:
                return False
            if number in forced and Action.STAND in allowed:
                return False
        return True

    if None not in story.cards_of(told):
        return lambda hidden: True
    return dealer_fits if told is story.dealer else hand_fits


def _arrange(
    deck: Deck, discards: bytes, story: Story, codes: bytes, burnt: bytes
) -> tuple[Arrangement, int]:
    """A shoe that deals the round again, and the position at which the round starts."""
    if not codes and not discards:
        return Arrangement(), 0
    if story.burnt is not None:
        return Arrangement(burnt + codes), 0
    if (cut := story.refilled_at) is not None:
        earlier = burnt + without(deck.cards, burnt + codes[:cut])
        return Arrangement(earlier + codes[:cut], codes[cut:]), len(earlier)
    if discards and len(burnt) == deck.burn:
        return Arrangement(burnt + discards + codes), len(burnt + discards)
    return Arrangement(discards + codes, quiet=True), len(discards)
