"""Making up a table that agrees with all that a view knows, for tree search.

The hidden cards are drawn from the unseen ones, a shoe is arranged to deal the round again, and the
view's own calls are rerun on it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from cardrules._engine.history import History, Move, calls_in, table_from
from cardrules._engine.shuffle import (
    Arrangement,
    Shuffle,
    draw_from,
    key_from,
    random_words,
    without,
)
from cardrules._engine.table import Table
from cardrules._engine.view import View, require_view
from cardrules._judging.allowed_actions import MOST_OPEN, PLAYING_ACTIONS
from cardrules._judging.deck import Deck
from cardrules._judging.judge import Judge, judge_of
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import CODES
from cardrules._values.errors import CardRulesError, InvalidRecord, InvalidRules
from cardrules._values.money import Money, simplest
from cardrules.events import (
    ActionTaken,
    BoughtIn,
    CardDealt,
    CardsLookedAt,
    CardsTurnedOver,
    CashedOut,
    DealerCardDealt,
    DealerPeeked,
    DealerTurnedOver,
    DiscardsReshuffled,
    Event,
    RulesChanged,
    Shuffled,
    StakePlaced,
    WagerSettled,
)

_DEALER = -1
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
    key, events = key_from(seed), view.events
    calls = calls_in(events)
    rules = next((call.before for call in calls if isinstance(call, RulesChanged)), view.rules)
    judge, picker = judge_of(rules), _Picker(key)
    dealt = _DealtCards(events)
    pool = without(judge.deck.cards, judge.deck.used(view._discards, dealt.known()))
    pool = _guess_hidden_cards(view, events, judge, dealt, pool, picker)
    arrangement, position = _arrange(judge.deck, view, events, dealt, pool, picker)
    moves = sum(isinstance(call, Move) for call in calls) + bool(view.boxes)
    history = History(
        rules,
        Shuffle(judge.deck, key, 0, arrangement),
        position,
        _opening_bankrolls(view, events),
        view.funds_checked,
        view.step - moves,
        tuple(box.bet for box in view.boxes),
        calls,
        ends_with_stack=not view.last_events,
    )
    try:
        table = table_from(history)
    except CardRulesError as error:
        raise _no_such_table() from error
    if len(table._state.log) != len(events) or table.bankrolls != view.bankrolls:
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


class _DealtCards:
    """The round's cards in the order of dealing, with the places of those still hidden."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.codes = bytearray()
        self.hidden: dict[int, list[int]] = defaultdict(list)
        self.refilled_at: int | None = None
        for event in events:
            if isinstance(event, CardDealt | DealerCardDealt):
                if event.card is None:
                    self.hidden[_holder(event)].append(len(self.codes))
                self.codes.append(CODES[event.card] if event.card else 0)
            elif isinstance(event, CardsLookedAt | CardsTurnedOver | DealerTurnedOver):
                if shown := bytes(CODES[card] for card in event.cards if card):
                    self.fill(self.hidden.pop(_holder(event), []), shown)
            elif isinstance(event, DiscardsReshuffled):
                self.refilled_at = len(self.codes)

    def fill(self, places: list[int], codes: bytes) -> None:
        for place, code in zip(places, codes, strict=False):
            self.codes[place] = code

    def known(self) -> bytes:
        hidden = {place for places in self.hidden.values() for place in places}
        return bytes(code for place, code in enumerate(self.codes) if place not in hidden)


def _holder(event: Event) -> int:
    return getattr(event, "box", _DEALER)


def _guess_hidden_cards(
    view: View,
    events: Sequence[Event],
    judge: Judge,
    dealt: _DealtCards,
    unseen: bytes,
    picker: _Picker,
) -> bytes:
    """Fill in the hidden cards hand by hand, and return the unseen cards that are left."""
    # Only a stacked shoe can hide cards that are not among the unseen; any card may stand in then.
    sources = [(unseen, judge.deck.infinite)] * _FRESH_STARTS + [(judge.deck.cards, True)]
    for pool, replace in sources:
        guessed = b""
        for holder, places in dealt.hidden.items():
            fits = _test_for(view, events, judge, holder)
            tries = (picker.pick(pool, len(places), replace) for _ in range(_TRIES_PER_HAND))
            found = next((t for t in tries if len(t[0]) == len(places) and fits(t[0])), None)
            if found is None:
                break
            codes, pool = found
            dealt.fill(places, codes)
            guessed += codes
        else:
            return without(unseen, guessed)
    raise _no_such_table()


def _test_for(
    view: View, events: Sequence[Event], judge: Judge, holder: int
) -> Callable[[bytes], bool]:
    """A test of whether these hidden cards would have let the round go as it did."""

    def dealer_fits(hidden: bytes) -> bool:
        dealer = judge.empty_dealer
        for code in (*(CODES[card] for card in view.dealer.cards if card), *hidden):
            dealer = dealer.after[code]
        return not (dealer.natural and DealerPeeked(False) in events)

    if holder == _DEALER:
        return dealer_fits

    drawn = [CODES[card] for card in view.boxes[holder].hands[0].cards if card]
    taken = [e.action for e in events if isinstance(e, ActionTaken) and e.box == holder]
    needed = [action for action in taken if action in PLAYING_ACTIONS]
    if view.turn and view.turn.box == holder and view.turn.kind is TurnKind.PLAY:
        needed.append(Action.HIT)  # Open to any face-down hand that has not ended.

    def hand_fits(hidden: bytes) -> bool:
        hand = judge.empty_hand.after[hidden[0]].after[hidden[1]]
        for turn, action in enumerate(needed):
            if action not in hand.actions[MOST_OPEN]:
                return False
            if turn < len(drawn):
                hand = hand.after[drawn[turn]]
        return True

    return hand_fits


def _arrange(
    deck: Deck,
    view: View,
    events: Sequence[Event],
    dealt: _DealtCards,
    pool: bytes,
    picker: _Picker,
) -> tuple[Arrangement, int]:
    """A shoe that deals the round again, and the position at which the round starts."""
    codes, discards = bytes(dealt.codes), view._discards
    if not codes and not discards:
        return Arrangement(), 0
    burnt, _ = picker.pick(pool, deck.burn, replace=False)
    if any(isinstance(event, Shuffled) for event in events):
        return Arrangement(burnt + codes), 0
    if (cut := dealt.refilled_at) is not None:
        earlier = burnt + without(deck.cards, burnt + codes[:cut])
        return Arrangement(earlier + codes[:cut], codes[cut:]), len(earlier)
    if discards and len(burnt) == deck.burn:
        return Arrangement(burnt + discards + codes), len(burnt + discards)
    return Arrangement(discards + codes, quiet=True), len(discards)


def _opening_bankrolls(view: View, events: Sequence[Event]) -> dict[str, Money]:
    bankrolls: dict[str, Money] = defaultdict(int, view.bankrolls)
    for event in reversed(events):
        match event:
            case StakePlaced(player=player, amount=amount) | CashedOut(player, amount):
                bankrolls[player] += amount
            case BoughtIn(player, amount):
                bankrolls[player] -= amount
            case WagerSettled(result):
                bankrolls[result.player] -= result.stake + result.net
    return {player: simplest(amount) for player, amount in bankrolls.items()}
