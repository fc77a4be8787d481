"""What every coup pays on a wager, as tables that are walked one card at a time."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np

from cardrules._baccarat import judging
from cardrules._judging.matching import (
    Pattern,
    count_fits,
    is_met,
    pattern_after,
    pattern_of,
)
from cardrules._rules.baccarat.pay_table import ALL, CoupLine, PayTable
from cardrules._rules.baccarat.rules import BaccaratRules
from cardrules._rules.conditions import Conditions
from cardrules._values.cards import CARDS, Card
from cardrules._values.wording import quoted
from cardrules.analysis._model.arrays import Indexes
from cardrules.analysis._model.limits import MAX_COUP_STEPS, check_size

S = TypeVar("S")
Kinds: TypeAlias = tuple[tuple[int, ...], ...]
"""The codes of the cards of each kind."""
_Progress: TypeAlias = tuple[Pattern, tuple[Card, ...]] | bool
"""What a condition still asks and the cards that it has seen, or else its answer."""

_NOBODY = 2
"""Who gets the next card once the coup is over. The two hands are 0 and 1."""


class Tabulation(NamedTuple):
    """From state 0, card ``n`` leads to ``steps[n][state, kind]``.

    The last step gives an index into ``lines``. A coup that is over ignores the cards after it.
    """

    kinds: Kinds
    steps: tuple[Indexes, ...]
    lines: tuple[CoupLine | None, ...]
    """The wager's lines, and then ``None`` for a loss."""


def tabulate(rules: BaccaratRules, wager: PayTable) -> Tabulation:
    """Follow the coup and each condition side by side, and judge one example of each ending."""
    asked = [
        (number, looks_at, wanted)
        for number, line in enumerate(wager.lines)
        for looks_at, wanted in [(wager.looks_at, line), *((it.looks_at, it) for it in line.also)]
    ]
    kinds = _kinds_for(rules, [wanted for *_, wanted in asked])
    cards = [CARDS[codes[0]] for codes in kinds]
    drawing, coup_moves = _coup_moves(rules, cards)
    moves = [coup_moves, *(_condition_moves(rules, *each[1:], cards) for each in asked)]

    states, examples = np.zeros((len(moves), 1), np.intp), np.zeros((1, 0), np.intp)
    steps = []
    # The extra step has every condition give its answer.
    for _ in range(rules.most_cards + 1):
        hand = drawing[states[0]]
        first, step = distinct(table[hand, at] for table, at in zip(moves, states, strict=True))
        check_steps(len(first) * len(kinds), wager)
        steps.append(step.reshape(-1, len(kinds)))
        before, kind = np.divmod(first, len(kinds))
        pairs = zip(moves, states[:, before], strict=True)
        states = np.array([table[hand[before], at, kind] for table, at in pairs])
        examples = np.column_stack([examples[before], kind])

    @cache
    def coup(ending: int) -> tuple[dict[str, judging.Hand], Sequence[Card]]:
        dealt = [cards[kind] for kind in examples[ending]]
        player, banker, _ = _deal(rules, dealt)
        return dict(judging.hands_of(rules, player, banker)), dealt[: len(player) + len(banker)]

    def fits(line: CoupLine, ending: int) -> bool:
        return any(judging.matching_lines(rules, wager.looks_at, [line], *coup(ending)))

    lines, line_of = (*wager.lines, None), np.array([number for number, *_ in asked])
    fitting = [
        _ask(partial(fits, line), [states[0], *states[1:][line_of == number]])
        for number, line in enumerate(wager.lines)
    ]

    def paid(ending: int) -> int:
        matching = (line for line, fit in zip(wager.lines, fitting, strict=True) if fit[ending])
        return lines.index(judging.best_of(matching))

    return Tabulation(kinds=kinds, steps=_shortened(steps, _ask(paid, fitting)), lines=lines)


def check_steps(steps: int, wager: PayTable) -> None:
    check_size(steps, MAX_COUP_STEPS, f"ways to deal a card that differ to {quoted(wager.name)}")


def _kinds_for(rules: BaccaratRules, conditions: Sequence[Conditions]) -> Kinds:
    suits = any(wanted.asks_about_suits for wanted in conditions)
    faces = any(wanted.asks_about_faces for wanted in conditions)
    kinds: dict[Hashable, list[int]] = {}
    for code in judging.deck_of(rules).distinct:
        card = CARDS[code]
        key = card if suits else card.rank if faces else rules.points[card.rank]
        kinds.setdefault(key, []).append(code)
    return tuple(map(tuple, kinds.values()))


def _deal(rules: BaccaratRules, cards: Sequence[Card]) -> tuple[list[Card], list[Card], int]:
    """Return the two hands that these cards make, and who gets the next card."""
    hands: tuple[list[Card], list[Card]] = [], []
    to_come = list(cards)
    while (hand := judging.next_to_draw(rules, *hands)) is not None and to_come:
        hands[hand].append(to_come.pop(0))
    return *hands, _NOBODY if hand is None else hand


def _coup_moves(rules: BaccaratRules, cards: Sequence[Card]) -> tuple[Indexes, Indexes]:
    """Return who draws in each state of a coup, and ``[hand, state, kind]``: the next state."""
    points, drawing, moves = _coup_moves_by_points(rules)
    return drawing, np.stack([moves[:, [points.index(rules.points[c.rank]) for c in cards]]] * 3)


@lru_cache(maxsize=8)
def _coup_moves_by_points(rules: BaccaratRules) -> tuple[list[int], Indexes, Indexes]:
    def key(cards: tuple[Card, ...]) -> Hashable:
        player, banker, hand = _deal(rules, cards)
        return judging.count_of(rules, player), judging.count_of(rules, banker), hand

    by_points = {rules.points[CARDS[c].rank]: CARDS[c] for c in judging.deck_of(rules).distinct}
    start: tuple[Card, ...] = ()
    states, moves = _explore(start, lambda cards: [(*cards, c) for c in by_points.values()], key)
    return list(by_points), np.array([_deal(rules, cards)[2] for cards in states]), moves


def _condition_moves(
    rules: BaccaratRules, looks_at: str, wanted: Conditions, cards: Sequence[Card]
) -> Indexes:
    """``[hand, state, kind]``: what is left of a condition once that hand gets a card.

    The coup's own state has each hand's total, so only that of the ``first`` cards is kept here.
    """
    most = wanted.first or (rules.most_cards if looks_at == ALL else rules.cards_dealt + 1)
    keeps_total = wanted.first and (wanted.asks_for_a_total or wanted.natural is not None)

    def after(state: _Progress, card: Card) -> _Progress:
        if isinstance(state, bool):
            return state
        if (pattern := pattern_after(state[0], card)) is None:
            return False
        if len(seen := (*state[1], card)) < most:
            return pattern, seen
        return is_met(pattern) and (
            not keeps_total or count_fits(wanted, judging.count_of(rules, seen))
        )

    def following(state: _Progress) -> list[_Progress]:
        at_the_end = state if isinstance(state, bool) else is_met(state[0])
        return [*(after(state, card) for card in cards), at_the_end]

    def key(state: _Progress) -> Hashable:
        if isinstance(state, bool):
            return state
        return state[0], len(state[1]), keeps_total and judging.total_of(rules, state[1])

    start: _Progress = pattern_of(wanted), ()
    states, moves = _explore(start, following, key)
    unmoved = np.arange(len(states))[:, None]
    by_hand = [moves[:, :-1] if looks_at in (name, ALL) else unmoved for name in rules.hands]
    return np.stack(np.broadcast_arrays(*by_hand, moves[:, -1:]))


def _explore(
    start: S, following: Callable[[S], Iterable[S]], key: Callable[[S], Hashable]
) -> tuple[list[S], Indexes]:
    """Return one state for each key that can be reached, and the indexes of those after it."""
    states, index_of, moves = [start], {key(start): 0}, []
    for state in states:
        for after in following(state):
            moves.append(index_of.setdefault(key(after), len(states)))
            if moves[-1] == len(states):
                states.append(after)
    return states, np.array(moves).reshape(len(states), -1)


def distinct(columns: Iterable[Indexes]) -> tuple[Indexes, Indexes]:
    """Return the index of one copy of each distinct row, and which of those each row equals."""
    keys, size = np.zeros(1, np.intp), 1
    for column in columns:
        if size * (width := int(column.max()) + 1) >= 2**63:
            keys, size = np.unique(keys, return_inverse=True)[1], len(keys)
        keys, size = keys * width + column.ravel(), size * width
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


def _ask(question: Callable[[int], int], columns: Iterable[Indexes]) -> Indexes:
    """Return each row's answer, by asking about only one of the rows that are equal."""
    first, which = distinct(columns)
    return np.array([question(row) for row in first.tolist()], np.intp)[which]


def _shortened(steps: list[Indexes], paid: Indexes) -> tuple[Indexes, ...]:
    """Drop the last cards if they never matter, and merge states that are paid alike."""
    while len(steps) > 1 and (paid[steps[-1]] == paid[steps[-1][:, :1]]).all():
        paid = paid[steps.pop()[:, 0]]
    merged: list[Indexes] = []
    for step in reversed(steps):
        first, paid = distinct((step := paid[step]).T)
        merged.insert(0, step[first])
    return tuple(merged)
