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
from cardrules.analysis._model.limits import MAX_PLAYER_HANDS, MAX_POSITIONS, check_size
from cardrules.analysis._model.shoe import NO_OTHER_HANDS, OtherHands, ShoeComposition
from cardrules.analysis._model.states import (
    DOUBLE,
    DRAWS,
    HIT,
    MOVES,
    NOWHERE,
    STAND,
    States,
    open_moves,
)

_states_from = lru_cache(maxsize=512)(States)


class Draws(NamedTuple):
    """The ways from one layer's hands to the next's: a hand, a move and a card's group for each."""

    layer: slice
    hand: Indexes
    move: Indexes
    group: Indexes
    leads_to: Indexes

    def only(self, wanted: Flags) -> "Draws":
        return Draws(self.layer, *(column[wanted] for column in self[1:]))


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
        groups = shoe.game.groups
        self.shoe = shoe
        self.states = _states_from(shoe.game, tuple(starts))
        first = np.array([self.states.index[start] for start in starts])
        state, held, self.starts = self._merged(first, held)
        self.draws: list[Draws] = []
        layers = []
        begin = 0
        while len(state):
            layers.append((state, held))
            end = begin + len(state)
            check_size(end, MAX_PLAYER_HANDS, "hands for a player")
            check_size(end * len(shoe.ups), MAX_POSITIONS, "positions")
            following = self.states.following[state]
            hand, move, group = np.nonzero((following != NOWHERE) & (held < shoe.cards)[:, None])
            state, held, indexes = self._merged(
                following[hand, move, group], held[hand] + groups.taken * groups.one_card[group]
            )
            self.draws.append(Draws(slice(begin, end), begin + hand, move, group, end + indexes))
            begin = end
        self.state: Indexes = np.concatenate([state for state, _ in layers])
        self.held: Counts = np.concatenate([held for _, held in layers])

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
        stands = self.states.ever_legal[self.state, STAND]
        values = self._ending_values(np.arange(len(self.state)), stands, others)
        bust = values[..., HIT].copy()
        np.copyto(values, -np.inf, where=~legal[:, None])
        made = np.zeros(legal.shape[:2], np.intp) if moves is None else moves
        gain = np.zeros_like(bust)
        for draws in reversed(self.draws):
            layer = draws.layer
            gains = self._chances(draws, others) * gain[draws.leads_to]
            indexes = (draws.hand - layer.start) * len(DRAWS) + draws.move
            sums = sum_by(indexes, gains, (layer.stop - layer.start) * len(DRAWS))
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
        reach = sum_by(self.starts, starts, len(self.state))
        for draws, after in zip(self.draws, self.draws[1:], strict=False):
            flow = reach[draws.hand] * self._chances(draws, others)
            flow *= made[draws.hand, :, draws.move][:, None]
            first, stop = after.layer.start, after.layer.stop
            reach[first:stop] = sum_by(draws.leads_to - first, flow, stop - first)
        return reach

    def start_values(
        self, moves: Indexes, others: OtherHands
    ) -> Callable[[tuple[int, ...]], Floats]:
        """Return a function from ``OtherHands.known`` to values by ``[start, case, column]``."""
        made = np.eye(len(MOVES))[moves]
        met = self.reach(np.ones((len(self.starts), 1, len(self.shoe.ups))), made)[:, 0] > 0
        used = np.einsum("hc,hcm->hm", met, made) > 0
        is_met = used.sum(axis=1) > 0
        hands, index = np.flatnonzero(is_met), np.cumsum(is_met) - 1
        endings = self._ending_values(hands, used[hands, STAND], others)
        bust = endings[..., HIT]
        ending_now = pick(endings, moves[hands, None]) - bust
        taken = [d.only(used[d.hand, d.move] & is_met[d.leads_to]) for d in reversed(self.draws)]
        needs_kinds = self.states.needs_kinds[self.state]

        def add_draws(gain: Floats, drawing: Flags, beside: OtherHands) -> Floats:
            for draws in (layer.only(drawing[layer.hand]) for layer in taken):
                if len(draws.hand):
                    gains = self._chances(draws, beside) * gain[index[draws.leads_to]]
                    gains *= made[draws.hand, :, draws.move][:, None]
                    sources, indexes = np.unique(index[draws.hand], return_inverse=True)
                    gain[sources] += sum_by(indexes, gains, len(sources))
            return gain

        # Most hands care only for the values of cards, so they are worked out once.
        shared, starts = add_draws(ending_now, ~needs_kinds, others), index[self.starts]

        def values(known: tuple[int, ...]) -> Floats:
            gain = add_draws(shared.copy(), needs_kinds, others._replace(known=known))
            return np.asarray(gain[starts] + bust[starts])

        return values

    def bust_values(self, hands: Indexes) -> Floats:
        """``[hand, column]``: what going bust with the present stake would be worth."""
        return self._ending_values(hands, np.zeros(len(hands), np.bool_))[:, 0, :, HIT]

    def most_points(self) -> int:
        """Return the most that the cards of one of these hands can add up to, each counted low."""
        highest_card = max(self.shoe.game.points)
        draws = self.states.ever_legal[:, HIT] | self.states.ever_legal[:, DOUBLE]
        return int(np.max(self.states.points + highest_card * draws))

    def _merged(self, state: Indexes, held: Counts) -> tuple[Indexes, Counts, Indexes]:
        """Return the distinct hands among these, and which of them each one is."""
        held = held * self.states.counts_group[state]
        distinct, indexes = distinct_rows(np.column_stack([held, state.astype(np.int32)]))
        return state[distinct], held[distinct], indexes

    def _chances(self, draws: Draws, others: OtherHands) -> Floats:
        return self.shoe.chances(self.held[draws.hand], draws.group, others)

    def _ending_values(
        self, hands: Indexes, stands: Flags, others: OtherHands = NO_OTHER_HANDS
    ) -> Floats:
        """``[hand, case, column, move]``: the value of ending now, by going bust for a draw.

        Standing is the costly one, and is worked out only where ``stands``.
        """
        shoe, is_natural = self.shoe, self.shoe.game.endings.natural
        results, held = self.states.results[self.state[hands]], self.held[hands]
        # A bust or a surrender asks only whether the dealer has a natural, and which.
        naturals = shoe.natural_odds(held, others)
        no_natural = 1 - naturals.sum(axis=3, keepdims=True)
        values: Floats = no_natural * results[:, None, None, :, is_natural.argmin()]
        if not shoe.natural_ends_round.all():
            naturals *= ~shoe.natural_ends_round[:, None]
            values += np.einsum("hkce,hme->hkcm", naturals, results[:, :, is_natural])
        odds = shoe.dealer_odds(held[stands], others)
        for natural in np.flatnonzero(is_natural):
            odds[..., natural] *= ~shoe.natural_ends_round
        values[stands, :, :, STAND] = np.einsum("hkce,he->hkc", odds, results[stands, STAND])
        return values
