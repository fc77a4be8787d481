"""Dealing and answering at many tables, each with its own shoe, in one compiled call."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np

from cardrules._rules.table_rules import TableRules
from cardrules.simulation._agent.observing import (
    SEEN,
    Scoring,
    copy_into,
    count_unseen,
    observe,
    scoring_of,
)
from cardrules.simulation._compiler.jit import compiled, inlined
from cardrules.simulation._kernel.game_state import GameState, new_game_state
from cardrules.simulation._kernel.lookup import OVER, STAND, Array, Lookup
from cardrules.simulation._kernel.rounds import play_round
from cardrules.simulation._kernel.shoe import Shoe, new_shoe, start_round
from cardrules.simulation._kernel.tabulate import tabulate
from cardrules.simulation._runs.job import checked_job
from cardrules.simulation._runs.ledger import OUTCOMES
from cardrules.simulation._strategy.default_strategy import like_the_dealer
from cardrules.simulation._strategy.numbering import TooLargeForKernel

__all__ = ["KernelTables", "TooLargeForKernel"]

# An order for a table is an action's number, or one of these.
_WAIT, _DEAL, _PLAY_OUT = -1, -2, -3
_ROUND = np.dtype([("generator", "u8", 4), ("answered", "u4"), ("cards_left", "u4")], align=True)
_ROOM_FOR_ANSWERS = 8
"""It is doubled whenever a round fills it."""


class _Arrays(NamedTuple):
    """All that lasts from one call to the next, by table."""

    cards: Array
    shoe_states: Array
    rounds: Array  # The shoe's generator and its cards left before the deal, and the answers since.
    unseen_before: Array
    unseen: Array
    seen: Array
    masks: Array
    rewards: Array


class KernelTables:
    """Raises ``TooLargeForKernel`` if the rules cannot be put into arrays.

    After ``advance``, the arrays ``seen``, ``unseen``, ``masks`` and ``rewards`` have a row for
    each table. Unseen cards are counted only if the rules keep a shoe from round to round.
    """

    def __init__(self, rules: TableRules, count: int, actions: int) -> None:
        job = checked_job(rules, like_the_dealer, bet=1)  # The agent takes the strategy's place.
        self._lookup, self._scoring = tabulate(job, asks=True), scoring_of(rules)
        self._shoe = new_shoe(job, bytes(32))
        game = new_game_state(job, np.zeros(len(OUTCOMES), np.int64))
        self._game = game._replace(
            variations=game.variations._replace(asks=True),
            answers=np.zeros((count, _ROOM_FOR_ANSWERS), np.uint8),
        )
        kinds = len(self._scoring.full_shoe) if rules.penetration else 0
        self._arrays = _Arrays(
            cards=np.zeros((count, len(self._shoe.cards)), np.uint8),
            shoe_states=np.zeros(count, self._shoe.state.dtype),
            rounds=np.zeros(count, _ROUND),
            unseen_before=np.zeros((count, kinds), np.int64),
            unseen=np.zeros((count, kinds), np.int64),
            seen=np.zeros(count, SEEN),
            masks=np.zeros((count, actions), np.int8),
            rewards=np.zeros(count),
        )
        *_, self.unseen, self.seen, self.masks, self.rewards = self._arrays

    def reset(self, which: Array, seeds: Mapping[int, int]) -> None:
        """Deal at these tables, from a new shoe where there is a seed."""
        arrays, seeded = self._arrays, list(seeds)
        keys = b"".join(blake2b(b"%x" % seed, digest_size=32).digest() for seed in seeds.values())
        arrays.cards[seeded], arrays.shoe_states[seeded] = self._shoe.cards, self._shoe.state
        arrays.shoe_states["generator"][seeded] = np.frombuffer(keys, "<u8").reshape(-1, 4)
        self.seen["phase"][seeded] = OVER
        self._obey(np.where(which, _PLAY_OUT, _WAIT))
        self._obey(np.where(which, _DEAL, _WAIT))

    def advance(self, actions: Array, deals: Array) -> None:
        """Take an action at each table, except those at which a new round is to be dealt."""
        self._obey(np.where(deals, _DEAL, actions))

    def _obey(self, orders: Array) -> None:
        most = _obey(self._lookup, self._scoring, self._shoe, self._game, self._arrays, orders)
        if most == self._game.answers.shape[1]:
            self._game = self._game._replace(answers=np.tile(self._game.answers, 2))


@compiled
def _obey(
    lookup: Lookup, scoring: Scoring, new: Shoe, game: GameState, arrays: _Arrays, orders: Array
) -> int:
    """Carry out each table's order, and return the most answers that one of them now has."""
    now, most = game.round, 0
    for index in range(len(orders)):
        order, table = orders[index], arrays.rounds[index]
        if order == _WAIT or (order != _DEAL and arrays.seen[index]["phase"] == OVER):
            continue
        shoe = Shoe(arrays.cards[index], new.unshuffled, arrays.shoe_states[index], *new[3:])
        unseen_before, unseen = arrays.unseen_before[index], arrays.unseen[index]
        if order >= 0:
            game.answers[index, table["answered"]] = STAND + order
            table["answered"] += 1
            most = max(most, table["answered"])
        _start(shoe, table, order == _DEAL)
        if order == _DEAL:
            is_new = shoe.state["dealt"] == shoe.burn
            copy_into(scoring.full_shoe if is_new else unseen, unseen_before)
        now["table"], now["answered"], now["asked"] = index, table["answered"], 0
        now["question"], now["legal"], now["plays_out"] = OVER, 1 << STAND, order == _PLAY_OUT
        play_round(lookup, shoe, game, 0)

        observe(lookup, scoring, game, arrays.seen[index])
        for action in range(arrays.masks.shape[1]):
            arrays.masks[index, action] = now["legal"] >> (STAND + action) & 1
        arrays.rewards[index] = now["net"] / (now["bet"] * lookup.pays.scale * len(game.boxes))
        if len(unseen):
            copy_into(unseen_before, unseen)
            count_unseen(lookup, scoring, shoe, game, table, unseen)
    return most


@inlined
def _start(shoe: Shoe, table: Any, is_new: bool) -> None:
    """Start a new round, or go back to the start of this one so that it deals the same cards.

    A shoe's cards still lie where they were dealt. An infinite deck's are made again.
    """
    state = shoe.state
    if shoe.infinite and is_new:
        copy_into(state["generator"], table["generator"])
    elif shoe.infinite:
        copy_into(table["generator"], state["generator"])
    if is_new or shoe.infinite:
        start_round(shoe)
    state["dealt"] = state["round_start"]
    if is_new:
        table["answered"], table["cards_left"] = 0, len(shoe.cards) - state["dealt"]
