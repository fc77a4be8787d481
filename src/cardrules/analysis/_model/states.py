"""The player's state machine as arrays."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from cardrules._judging.allowed_actions import MOST_OPEN, Situation
from cardrules._judging.judge import Memo
from cardrules._values.action import Action
from cardrules.analysis._model.arrays import Floats
from cardrules.analysis._model.game import Game, StakedHand
from cardrules.analysis._model.least_total import least_total
from cardrules.analysis._model.limits import MAX_HAND_STATES, MAX_JUDGED_DRAWS, check_size

MOVES = (Action.HIT, Action.DOUBLE, Action.STAND, Action.SURRENDER)
"""The actions that leave a hand one hand. The first two draw a card, and the others end it."""
HIT, DOUBLE, STAND, SURRENDER = range(len(MOVES))
DRAWS = (HIT, DOUBLE)
ACTIONS = (*MOVES, Action.SPLIT)
SPLIT = len(MOVES)

NOWHERE = -1


def open_moves(state: StakedHand, ace_up: bool) -> tuple[Action, ...]:
    """Return the legal actions other than a split. A hand that has ended counts as standing."""
    return state.hand.actions[Situation(room_to_split=False, ace_up=ace_up)] or (Action.STAND,)


def may_split(state: StakedHand) -> bool:
    return Action.SPLIT in state.hand.actions[MOST_OPEN]


def finish_of(game: Game, state: StakedHand, move: int) -> StakedHand:
    """Return the state in which the move ends the hand. For a draw, that is if it busts."""
    if move in DRAWS:
        return game.bust(state.doubled() if move == DOUBLE else state)
    return state if move == STAND else state.surrendered()


class States:
    """Every state that can follow ``starts`` without a bust or a split, each known by its index.

    A pair that a lone card draws to is left out too, since it may be split.
    """

    def __init__(self, game: Game, starts: Sequence[StakedHand]) -> None:
        self.all = list(dict.fromkeys(starts))
        self.index = {state: index for index, state in enumerate(self.all)}
        known, following, by_kind = _options_in(game), [], 0
        for state in self.all:  # The list grows as states are found.
            following.append([list(map(self._index, draw)) for draw in known[state].following])
            check_size(len(self.all), MAX_HAND_STATES, "kinds of hand")
            by_kind += sum(known[state].counts_group[len(game.groups.values) :])
            check_size(by_kind, MAX_JUDGED_DRAWS, "draws that a hand tells apart")
        options = [known[state] for state in self.all]

        self.legal = np.array([each.legal for each in options])
        """``[state, ace_up, move]``"""
        self.ever_legal = self.legal[:, 0] | self.legal[:, 1]
        self.following = np.array(following, np.intp)
        """``[state, draw, group]``: the next state, or ``NOWHERE``."""
        self.results: Floats = np.array([each.results for each in options])
        """``[state, move, ending]``: the net result; for a draw, that of going bust on it."""
        self.points = np.array([least_total(game.rules, state.hand.facts) for state in self.all])
        self.counts_group = np.array([each.counts_group for each in options])
        """``[state, group]``: whether it matters how many of that group have left the shoe."""
        self.needs_kinds = self.counts_group.sum(axis=1) > len(game.groups.values)

    def _index(self, state: StakedHand | None) -> int:
        if state is None:
            return NOWHERE
        if (index := self.index.setdefault(state, len(self.all))) == len(self.all):
            self.all.append(state)
        return index


class _Options(NamedTuple):
    """One state's part of the arrays."""

    legal: list[list[bool]]
    following: list[list[StakedHand | None]]
    results: list[list[float]]
    counts_group: list[bool]


@lru_cache(maxsize=16)
def _options_in(game: Game) -> Memo[StakedHand, _Options]:
    """This is cached, because a game's splits and hints meet the same states many times."""
    return Memo(partial(_options_of, game))


def _options_of(game: Game, state: StakedHand) -> _Options:
    options = [open_moves(state, ace_up) for ace_up in (False, True)]
    legal = [[move in moves for move in MOVES] for moves in options]
    ever = np.any(legal, axis=0)
    drawing = state if ever[HIT] else None, state.doubled() if ever[DOUBLE] else None
    # Every state needs the result of going bust, from which the gain of a draw is measured.
    ends = (finish_of(game, state, move if ever[move] else HIT) for move in range(len(MOVES)))
    counted = {*game.groups.values, *groups_drawn(game, state)}
    return _Options(
        legal=legal,
        following=[_draws(game, each) for each in drawing],
        results=[game.results[end] for end in ends],
        counts_group=[group in counted for group in range(len(game.groups.example))],
    )


def _draws(game: Game, state: StakedHand | None) -> list[StakedHand | None]:
    groups = game.groups
    following: list[StakedHand | None] = [None] * len(groups.example)
    if state:
        for group in groups_drawn(game, state):
            after = state.after(groups.example[group])
            if not after.hand.bust and not (after.hand.facts.pair and may_split(after)):
                following[group] = after
    return following


def groups_drawn(game: Game, state: StakedHand) -> Sequence[int]:
    """Return the groups of the next card: a value's kinds if the hand can tell them apart.

    Cards that a hand cannot tell apart stay alike whatever it draws.
    """
    hand, groups = state.hand, game.groups
    if hand.facts.card_count < 2 and game.rules.max_hands > 1:
        return groups.kinds
    if not any(pattern for _, pattern in hand.facts.patterns):
        return groups.values
    drawn = []
    for value in groups.values:
        kinds = groups.kinds_within(value)
        differ = len({hand.after[groups.example[kind]] for kind in kinds}) > 1
        drawn += kinds if differ else [value]
    return drawn
