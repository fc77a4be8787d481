"""The player's state machine as arrays."""

from collections.abc import Sequence

import numpy as np

from cardrules._judging.allowed_actions import MOST_OPEN, Situation
from cardrules._values.action import Action
from cardrules.analysis._arrays import Floats
from cardrules.analysis._game import Game, StakedHand
from cardrules.analysis._least_total import least_total
from cardrules.analysis._limits import MAX_SPOTS, check_size

MOVES = (Action.HIT, Action.DOUBLE, Action.STAND, Action.SURRENDER)
"""The actions that leave a hand one hand. The first two draw a card, and the others end it."""
HIT, DOUBLE, STAND, SURRENDER = range(len(MOVES))
DRAWS = (HIT, DOUBLE)
ACTIONS = (*MOVES, Action.SPLIT)
SPLIT = len(MOVES)

NOWHERE = -1


def open_moves(spot: StakedHand, ace_up: bool) -> tuple[Action, ...]:
    """The legal actions but splitting. A hand that has ended counts as standing."""
    return spot.hand.actions[Situation(room_to_split=False, ace_up=ace_up)] or (Action.STAND,)


def may_split(spot: StakedHand) -> bool:
    return Action.SPLIT in spot.hand.actions[MOST_OPEN]


class Spots:
    """Every spot that can follow ``starts`` without a bust or a split, each known by its index.

    A pair that a lone card draws to is left out too, since it may be split.
    """

    def __init__(self, game: Game, starts: Sequence[StakedHand]) -> None:
        self._game = game
        self.all = list(dict.fromkeys(starts))
        self.index = {spot: place for place, spot in enumerate(self.all)}
        legal, following, results = [], [], []
        for spot in self.all:  # The list grows as spots are found.
            options = [open_moves(spot, ace_up) for ace_up in (False, True)]
            legal.append([[move in moves for move in MOVES] for moves in options])
            hit, double, stand, surrender = (move in options[0] + options[1] for move in MOVES)
            doubled = spot.doubled() if double else None
            following.append([self._draws(spot if hit else None), self._draws(doubled)])
            results.append(
                [
                    game.results[game.bust(spot)],
                    self._results(doubled and game.bust(doubled)),
                    self._results(spot if stand else None),
                    self._results(spot.surrendered() if surrender else None),
                ]
            )
            check_size(len(self.all), MAX_SPOTS, "kinds of hand")

        self.legal = np.array(legal)
        """``[spot, ace_up, move]``"""
        self.ever_legal = self.legal[:, 0] | self.legal[:, 1]
        self.following = np.array(following, np.intp)
        """``[spot, draw, group]``: the next spot, or ``NOWHERE``."""
        self.results: Floats = np.array(results)
        """``[spot, move, ending]``: the net result; for a draw, that of going bust on it."""
        self.points = np.array([least_total(game.rules, spot.hand.facts) for spot in self.all])
        self.minds_kinds = np.array([*map(self._minds_kinds, self.all)])
        """Whether a card's rank or suit can still matter to the hand, beyond its value."""

    def _minds_kinds(self, spot: StakedHand) -> bool:
        facts = spot.hand.facts
        return bool(facts.patterns) or (facts.card_count == 1 and self._game.rules.max_hands > 1)

    def _draws(self, spot: StakedHand | None) -> list[int]:
        groups = self._game.groups
        following = [NOWHERE] * len(groups.example)
        if spot:
            for group in groups.kinds if self._minds_kinds(spot) else groups.values:
                after = spot.after(groups.example[group])
                if not after.hand.bust and not (after.hand.facts.pair and may_split(after)):
                    following[group] = self.index.setdefault(after, len(self.all))
                    if len(self.index) > len(self.all):
                        self.all.append(after)
        return following

    def _results(self, spot: StakedHand | None) -> list[float]:
        return self._game.results[spot] if spot else [0.0] * len(self._game.endings.all)
