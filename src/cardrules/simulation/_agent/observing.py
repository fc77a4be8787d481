"""What the agent observes where the kernel's round stopped, as ``gym`` reads it from a view."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from cardrules._judging.judge import judge_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import CARDS, RANKS
from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.game_state import DEALERS, GameState
from cardrules.simulation._kernel.lookup import (
    NO_CARD,
    OVER,
    RAISE,
    ROW,
    SPLIT,
    SWITCH,
    Array,
    Lookup,
)
from cardrules.simulation._kernel.shoe import Shoe, card_of_round
from cardrules.simulation._strategy.numbering import Numbering, next_states

_FIELDS = """phase total soft cards pair doubles free hands dealer_total dealer_soft raised aces box
    other_total other_soft second other_second"""
SEEN = np.dtype([(name, np.int32) for name in _FIELDS.split()])
"""Every field of the widest observation."""
_TOTAL = np.dtype([("after", "u2", ROW), ("total", "i2"), ("soft", "u1"), ("aces", "u1")])


class Scoring(NamedTuple):
    """The lookup tables that turn cards into an observation."""

    totals: Array  # A state machine that adds up anyone's cards. NO_CARD changes nothing.
    low_value: Array  # By card.
    kind_of: Array  # By card: its index among the unseen cards.
    full_shoe: Array  # By kind.


@lru_cache(maxsize=8)
def scoring_of(rules: TableRules) -> Scoring:
    judge = judge_of(rules)
    states = Numbering([judge.dealer_states[judge.empty_dealer.facts._replace(patterns=())]])
    records = []
    for number, state in enumerate(states.items):
        row, facts = np.full(ROW, number), state.facts
        if not state.bust and facts.card_count != rules.max_hand_cards:
            following = next_states(state)
            row[list(following)] = [states(each) for each in following.values()]
        records.append(
            (row, state.total, state.soft, (facts.aces_apart and facts.aces_apart.aces) or 0)
        )
    kinds = [RANKS.index(card.rank) for card in CARDS]
    kinds += range(len(RANKS), len(RANKS) + len(rules.custom_cards))
    return Scoring(
        totals=np.array(records, _TOTAL),
        low_value=np.array([rules.points_of(card)[0] for card in judge.deck.faces]),
        kind_of=np.array(kinds, np.uint8),
        full_shoe=np.bincount(kinds, judge.deck.counts).astype(np.int64),
    )


@inlined
def observe(lookup: Lookup, scoring: Scoring, game: GameState, seen: Any) -> None:
    """Fill in a ``SEEN`` record."""
    now, question = game.round, game.round["question"]
    box = len(game.boxes) - 1 if question == OVER else int(now["in_turn"])
    seat, cards = game.boxes[box], game.noted[box]["cards"]
    state, seen["cards"] = _add_up(lookup, scoring, game, box)
    hand, dealer = scoring.totals[state], scoring.totals[_add_up(lookup, scoring, game, DEALERS)[0]]
    seen["phase"], seen["box"], seen["raised"] = question, box, seat["bet"] > now["bet"]
    seen["total"], seen["soft"], seen["aces"] = hand["total"], hand["soft"], hand["aces"]
    seen["pair"] = scoring.low_value[cards[0]] if now["legal"] >> SPLIT & 1 else 0
    seen["doubles"], seen["free"], seen["hands"] = seat["doubles"], seat["free"], seat["hands"]
    seen["dealer_total"], seen["dealer_soft"] = dealer["total"], dealer["soft"]
    if game.variations.switches:
        other = scoring.totals[_add_up(lookup, scoring, game, 1 - box)[0]]
        seen["other_total"], seen["other_soft"] = other["total"], other["soft"]
        seen["second"] = seen["other_second"] = 0
        if question == SWITCH:
            seen["second"] = scoring.low_value[seat["second"]]
            seen["other_second"] = scoring.low_value[game.boxes[1 - box]["second"]]


@inlined
def count_unseen(
    lookup: Lookup, scoring: Scoring, shoe: Shoe, game: GameState, table: Any, unseen: Array
) -> None:
    """Take the cards that the agent has seen in this round from those unseen before it."""
    drawn = shoe.state["dealt"] - shoe.state["round_start"]
    # At a table the second cards follow the raise, so they cannot yet have emptied the shoe.
    needed = len(game.boxes) + 1 if game.round["question"] == RAISE else drawn
    if needed > table["cards_left"]:
        copy_into(scoring.full_shoe, unseen)  # The discards have been shuffled in.
    for index in range(drawn):
        unseen[scoring.kind_of[card_of_round(shoe, index)]] -= 1
    for whose in range(DEALERS, len(game.boxes)):
        hand = game.noted[whose]
        for index in range(_cards_shown(lookup, game, whose), hand["count"]):
            if hand["cards"][index] != NO_CARD:
                unseen[scoring.kind_of[hand["cards"][index]]] += 1


@inlined
def copy_into(source: Array, target: Array) -> None:
    for kind in range(len(target)):  # Assigning to a slice would allocate.
        target[kind] = source[kind]


@inlined
def _add_up(lookup: Lookup, scoring: Scoring, game: GameState, whose: int) -> tuple[int, int]:
    """The state of ``totals`` after a hand's cards that the agent sees, and how many they are."""
    state = count = 0
    for index in range(_cards_shown(lookup, game, whose)):
        card = game.noted[whose]["cards"][index]
        state, count = scoring.totals[state]["after"][card], count + (card != NO_CARD)
    return state, count


@inlined
def _cards_shown(lookup: Lookup, game: GameState, whose: int) -> int:
    """How many of a noted hand's first cards the agent sees."""
    now = game.round
    shown, before_the_second = int(game.noted[whose]["count"]), now["question"] == RAISE
    if now["question"] == OVER:
        return shown
    if whose == DEALERS:
        shown = lookup.dealer_up_cards
    elif lookup.face_down and whose > now["in_turn"]:
        shown = shown if now["own_boxes_seen"] and not before_the_second else 0
    return min(shown, 1) if before_the_second else shown
