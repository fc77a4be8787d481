"""The best order of preference for a chart's cell.

A hand takes the first action in its cell that is legal for it. So a fallback matters only to the
hands that reach it: "surrender, or else stand" may be right although most sixteens would rather hit
than stand, because those are the ones that can surrender. Every order is tried.
"""

from itertools import permutations, product

import numpy as np

from cardrules._values.action import Action
from cardrules.analysis._model.arrays import Flags, Floats, Indexes
from cardrules.analysis._model.states import ACTIONS, DOUBLE, SURRENDER

RARELY = 1e-6
"""A hand that only a mistake leads to has this weight, so that it gets advice too."""

_ROUNDING = 1e-13

LEGAL_SETS: Flags = np.array(list(product((False, True), repeat=len(ACTIONS))))
"""``[set, action]``: every set of actions that a hand might have."""

_ORDERS = np.array(list(permutations(range(len(ACTIONS)))))
_TAKEN = np.array([order[LEGAL_SETS[:, order].argmax(axis=1)] for order in _ORDERS])
"""``[order, set]``: the first legal action."""


def index_of_set(legal: Flags) -> Indexes:
    """Return the index in ``LEGAL_SETS`` of each row of ``legal``."""
    indexes: Indexes = legal @ 2 ** np.arange(len(ACTIONS))[::-1]
    return indexes


def best_orders(worth: Floats, has_hands: Flags) -> list[tuple[Action, ...]]:
    """Return each cell's actions from best to worst, without those that no hand would reach.

    ``worth`` is ``[cell, set, action]``, and ``has_hands`` is ``[cell, set]``.
    """
    worth, has_hands = worth.copy(), has_hands.copy()
    # A player may lack the funds to double, or take the chart to a table without surrender.
    for action in (DOUBLE, SURRENDER):
        having = LEGAL_SETS[:, action]
        worth[:, ~having] += RARELY * worth[:, having]
        has_hands[:, ~having] |= has_hands[:, having]
    sets = np.flatnonzero(has_hands.any(axis=0) & LEGAL_SETS.any(axis=1))
    worth, taken = np.where(LEGAL_SETS[sets], worth[:, sets], -np.inf), _TAKEN[:, sets]
    # Regrets are added up, since a rare hand would be rounded away in a sum of values.
    loss = worth.max(axis=2, keepdims=True) - worth
    # Rounding differs between processors, and must not choose between equal actions.
    size = np.abs(np.where(LEGAL_SETS[sets], worth, 0)).max(axis=2, keepdims=True)
    loss[loss < _ROUNDING * size] = 0
    best = loss[:, np.arange(len(sets)), taken].sum(axis=2).argmin(axis=1)
    cells = zip(_ORDERS[best], taken[best], has_hands[:, sets], strict=True)
    return [tuple(ACTIONS[a] for a in order if a in made[met]) for order, made, met in cells]
