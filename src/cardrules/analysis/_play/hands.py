"""Every hand that can grow out of some starting hands, and what each move is worth on it.

A hand is a state and the cards that it has taken from the shoe, in any order. Hands lie in layers
by the number of cards drawn, so values are worked out from the last layer back to the first.

Two things keep this small:

- Values are not conditioned on a failed peek. A round that a natural ends before the play counts
  as 0, whatever the move. That leaves the best move the same and every draw's chance plain.
- Bust hands are left out. A draw is worth what going bust would be, plus what each card that does
  not bust gains over that.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cardrules._judging.judge import HandState
from cardrules.analysis._chart.cells import Grid, choose, column_of
from cardrules.analysis._model.arrays import (
    Counts,
    Flags,
    Floats,
    Indexes,
    distinct_rows,
    pick,
    sum_by,
)
from cardrules.analysis._model.game import StakedHand
from cardrules.analysis._model.groups import Groups
from cardrules.analysis._model.limits import MAX_PLAYER_HANDS, MAX_POSITIONS, check_size
from cardrules.analysis._model.shoe import NO_OTHER_HANDS, OtherHands, ShoeComposition
from cardrules.analysis._model.states import (
    DOUBLE,
    DRAWS,
    HIT,
    MOVES,
    NOWHERE,
    States,
    open_moves,
)

_states_from = lru_cache(maxsize=512)(States)


class Draws(NamedTuple):
    """The ways from a hand to one in the next layer, in the order of the hands."""

    hand: Indexes
    move: Indexes
    group: Indexes
    leads_to: Indexes

    def only(self, wanted: Flags) -> "Draws":
        return Draws(*(column[wanted] for column in self))


class Play(NamedTuple):
    """A way to play every hand."""

    move_values: Floats
    """``[hand, column, move]``, and minus infinity for a move that is not legal."""
    moves: Indexes
    """``[hand, column]``: the move that is made."""

    @property
    def values(self) -> Floats:
        return pick(self.move_values, self.moves)


class ReachableHands:
    """The hands that follow from ``starts``, which have taken ``held`` out of ``shoe``."""

    def __init__(self, shoe: ShoeComposition, starts: Sequence[StakedHand], held: Counts) -> None:
        game = shoe.game
        self.shoe = shoe
        self.states = _states_from(game, tuple(starts))
        first = np.array([self.states.index[start] for start in starts], np.int32)
        # Each card adds a point, so all shoes with this many of each card have the same hands.
        most_drawn = game.groups.taken * np.ptp(self.states.points)
        cards = np.minimum(shoe.cards, held.max() + most_drawn + 1)
        self.state, self.held, self.starts, self.draws, self._bounds = _layered(
            game.groups,
            self.states,
            tuple(map(tuple, np.column_stack([first, held]).tolist())),
            tuple(cards.tolist()),
            len(shoe.ups),
        )

    def in_shoe(self, shoe: ShoeComposition) -> "ReachableHands":
        """Return the same hands for a smaller shoe, in which some may be impossible."""
        hands = copy(self)
        hands.shoe = shoe
        return hands

    def play(self, chart: Grid | None = None) -> Play:
        """Return the chart's play, or else the best for each hand's own cards."""
        values, moves = self.move_values(self.moves_of(chart) if chart else None)
        return Play(values[:, 0], moves)

    def move_values(
        self, moves: Indexes | None, others: OtherHands = NO_OTHER_HANDS
    ) -> tuple[Floats, Indexes]:
        """Return the values by ``[hand, case, column, move]``, and ``moves`` or else the best."""
        legal = self.states.legal[:, self.shoe.ace_up][self.state]
        values = self._ending_values(slice(None), others)
        bust = values[..., HIT].copy()
        np.copyto(values, -np.inf, where=~legal[:, None])
        made = np.zeros(legal.shape[:2], np.intp) if moves is None else moves
        gain = np.zeros_like(bust)
        draws, chances = self.draws, self._chances(self.draws, others)
        targets = draws.hand * len(DRAWS) + draws.move
        for layer, its in reversed(self._layers(draws)):
            gains = chances[its] * gain[draws.leads_to[its]]
            first, stop = layer.start * len(DRAWS), layer.stop * len(DRAWS)
            sums = sum_by(targets[its] - first, gains, stop - first)
            for move in DRAWS:
                values[layer, ..., move] += sums[move :: len(DRAWS)]
            if moves is None:
                made[layer] = values[layer, 0].argmax(axis=2)
            gain[layer] = pick(values[layer], made[layer, None]) - bust[layer]
        return values, made

    def moves_of(self, chart: Grid) -> Indexes:
        """``[hand, column]``: the chart's move where the hand cannot be split."""
        moves: dict[tuple[HandState, str, bool], int] = {}

        def move(state: StakedHand, up: bytes, column: str, ace_up: bool) -> int:
            if (key := (state.hand, column, ace_up)) not in moves:
                legal = open_moves(state, ace_up)
                action = legal[0] if len(legal) == 1 else choose(chart, state.hand, up, legal)
                moves[key] = MOVES.index(action)
            return moves[key]

        columns = [
            (up, column_of(self.shoe.game.rules, up), seen.ace_up)
            for up, seen in zip(self.shoe.ups, self.shoe.showing, strict=True)
        ]
        by_state = [[move(state, *column) for column in columns] for state in self.states.all]
        return np.array(by_state, np.intp)[self.state]

    def reach(self, starts: Floats, made: Floats, others: OtherHands = NO_OTHER_HANDS) -> Floats:
        """``[hand, case, column]``: how often each hand is met.

        ``starts`` is ``[start, case, column]``, and ``made`` is how often each move is, by
        ``[hand, column, move]``.
        """
        reach, draws = sum_by(self.starts, starts, len(self.state)), self.draws
        chances = self._chances(draws, others) * made[draws.hand, :, draws.move][:, None]
        for (_, its), (after, _) in pairwise(self._layers(draws)):
            flow = reach[draws.hand[its]] * chances[its]
            reach[after] = sum_by(draws.leads_to[its] - after.start, flow, after.stop - after.start)
        return reach

    def start_values(
        self, moves: Indexes, others: OtherHands
    ) -> Callable[[tuple[int, ...]], Floats]:
        """Return a function from ``OtherHands.known`` to values by ``[start, case, column]``."""
        taken = self._draws_taken(moves)
        is_met = np.zeros(len(self.state), np.bool_)
        is_met[self.starts] = is_met[taken.leads_to] = True
        hands, index = np.flatnonzero(is_met), np.cumsum(is_met) - 1
        endings = self._ending_values(hands, others)
        bust = endings[..., HIT]
        ending_now = pick(endings, moves[hands, None]) - bust
        needs_kinds = self.states.needs_kinds[self.state[taken.hand]]

        def add_draws(gain: Floats, draws: Draws, beside: OtherHands) -> Floats:
            chances = self._chances(draws, beside)
            chances *= (moves[draws.hand] == draws.move[:, None])[:, None]
            sources, targets = index[draws.hand], index[draws.leads_to]
            for _, its in reversed(self._layers(draws)):
                if its.start < its.stop:
                    first, stop = sources[its.start], sources[its.stop - 1] + 1
                    gains = chances[its] * gain[targets[its]]
                    gain[first:stop] += sum_by(sources[its] - first, gains, stop - first)
            return gain

        # Most hands care only for the values of cards, so they are worked out once.
        shared, starts = add_draws(ending_now, taken.only(~needs_kinds), others), index[self.starts]
        by_kind = taken.only(needs_kinds)

        def values(known: tuple[int, ...]) -> Floats:
            beside = others._replace(known=known)
            gain = add_draws(shared.copy(), by_kind, beside) if len(by_kind.hand) else shared
            return np.asarray(gain[starts] + bust[starts])

        return values

    def bust_values(self, hands: Indexes) -> Floats:
        """``[hand, column]``: what going bust with the present stake would be worth."""
        return self._ending_values(hands)[:, 0, :, HIT]

    def most_points(self) -> int:
        """Return the most that the cards of one of these hands can add up to, each counted low."""
        highest_card = max(self.shoe.game.points)
        draws = self.states.ever_legal[:, HIT] | self.states.ever_legal[:, DOUBLE]
        return int(np.max(self.states.points + highest_card * draws))

    def _layers(self, draws: Draws) -> list[tuple[slice, slice]]:
        """Return each layer's hands, and its part of these draws."""
        hands, parts = self._bounds, draws.hand.searchsorted(self._bounds).tolist()
        return list(zip(map(slice, hands, hands[1:]), map(slice, parts, parts[1:]), strict=True))

    def _draws_taken(self, moves: Indexes) -> Draws:
        """Return the draws that these moves can lead to, in any column."""
        draws, is_met = self.draws, np.zeros(moves.shape, np.bool_)
        is_met[self.starts] = True
        is_taken = moves[draws.hand] == draws.move[:, None]
        for _, its in self._layers(draws):
            is_taken[its] &= is_met[draws.hand[its]]
            draw, column = is_taken[its].nonzero()
            is_met[draws.leads_to[its][draw], column] = True
        return draws.only(is_taken.any(axis=1))

    def _chances(self, draws: Draws, others: OtherHands) -> Floats:
        return self.shoe.chances(self.held, draws.group, others, draws.hand)

    def _ending_values(self, hands: Indexes | slice, others: OtherHands = NO_OTHER_HANDS) -> Floats:
        """``[hand, case, column, move]``: the value of ending now, by going bust for a draw."""
        return self.shoe.values_of(self.states.results[self.state[hands]], self.held[hands], others)


class _Layered(NamedTuple):
    state: Indexes
    held: Counts
    starts: Indexes
    draws: Draws
    bounds: list[int]
    """Where each layer begins, and where the last ends."""


@lru_cache(maxsize=32)
def _layered(
    groups: Groups,
    states: States,
    first_hands: tuple[tuple[int, ...], ...],
    cards: tuple[int, ...],
    columns: int,
) -> _Layered:
    """List the hands. Each of ``first_hands`` is a state's index, and then the cards held."""

    def merged(state: Indexes, held: Counts) -> tuple[Indexes, Counts, Indexes]:
        """Return the distinct hands among these, and which of them each one is."""
        held = held * states.counts_group[state]
        distinct, indexes = distinct_rows(np.column_stack([held, state.astype(np.int32)]))
        return state[distinct], held[distinct], indexes

    first, in_shoe = np.array(first_hands, np.int32), np.array(cards, np.int32)
    state, held, starts = merged(first[:, 0].astype(np.intp), first[:, 1:])
    layers, draws, bounds = [], [], [0]
    while len(state):
        layers.append((state, held))
        begin, end = bounds[-1], bounds[-1] + len(state)
        bounds.append(end)
        check_size(end, MAX_PLAYER_HANDS, "hands for a player")
        check_size(end * columns, MAX_POSITIONS, "positions")
        following = states.following[state]
        can_draw = (following != NOWHERE) & (held < in_shoe)[:, None]
        hand, move, group = np.unravel_index(np.flatnonzero(can_draw), can_draw.shape)
        state, held, indexes = merged(
            following[hand, move, group], held[hand] + groups.taken * groups.one_card[group]
        )
        draws.append((begin + hand, move, group, end + indexes))
    state, held = map(np.concatenate, zip(*layers, strict=True))
    return _Layered(state, held, starts, Draws(*np.hstack(draws)), bounds)
