"""A box's turn: any switch or redraw, and then each of its hands."""

from typing import Any

import numpy as np

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.felt import (
    Felt,
    finish_hand,
    matching_stake,
    settle_hand,
    take_stake,
    turn_over,
)
from cardrules.simulation._kernel.offers import count_seen_from, is_settled, offer_switch, two_cards
from cardrules.simulation._kernel.shoe import CountedShoe, draw
from cardrules.simulation._kernel.tables import (
    CANNOT_DOUBLE,
    DOUBLE,
    EMPTY_ALTERED_HAND,
    EMPTY_SPLIT_HAND,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    VOID,
    Tables,
)


@inlined
def play_box(tables: Tables, shoe: CountedShoe, felt: Felt, box: int) -> None:
    seat, variations = felt.boxes[box], felt.variations
    if shoe.state["empty"] and not is_settled(tables, felt, box):
        settle_hand(felt, tables.pays, VOID, seat["bet"], 0)
        return
    if variations.switches and box % 2 == 0:
        offer_switch(tables, shoe, felt, box)
    first, second = seat["first"], seat["held"] if variations.switches else seat["second"]
    if variations.redraws and tables.plays.redraws[felt.round["column"], seat["hand"]]:
        turn_over(seat)
        first = _draw_for(seat, shoe, tables.face_down)
        second = _draw_for(seat, shoe, tables.face_down)
        seat["hand"] = two_cards(tables, EMPTY_ALTERED_HAND, first, second)
    _play_hands(tables, shoe, felt, box, first, second)


@inlined
def _play_hands(
    tables: Tables, shoe: CountedShoe, felt: Felt, box: int, first: int, second: int
) -> None:
    # One pass of the loop is one move. After a split, the second card waits on a stack.
    hands, plays, seat, variations = tables.hands, tables.plays, felt.boxes[box], felt.variations
    hand, real, free, column = seat["hand"], seat["bet"], 0, felt.round["column"]
    hands_in_box, waiting = 1, 0
    room = tables.room_to_split[hands_in_box]
    while True:
        deviates = felt.counts and plays.deviates
        chart = plays.chart_at[count_seen_from(tables, shoe, felt, box)] if deviates else 0
        choices = room
        if variations.has_bankroll:
            choices = _choices_covered(tables, felt, seat, hand, real, free, room)
        move = plays.move[chart, column, choices, hand]
        if move == HIT:
            card = _draw_for(seat, shoe, variations.hides_hits)
            hand = hands[hand]["after"][card]
            if variations.cards_dealt == 1:
                second = card  # It is read only if the hand splits, which it does on two cards.
            continue
        if tables.face_down and move != STAND and not (move == DOUBLE and variations.hides_doubles):
            turn_over(seat)
        if move == DOUBLE:
            more_real, more_free = _double_stake(tables, felt, seat, hand, real, free)
            take_stake(felt, more_real * tables.bets.times_lost)
            real, free = real + more_real, free + more_free
            card = _draw_for(seat, shoe, variations.hides_doubles)
            hand = hands[hands[hand]["doubled"]]["after"][card]
            continue
        if move == SPLIT:
            later = felt.split_off[waiting]
            later["card"] = second
            later["real"], later["free"] = matching_stake(real, free, hands[hand]["splits_free"])
            take_stake(felt, later["real"] * tables.bets.times_lost)
            hands_in_box += 1
            waiting += 1
            room = tables.room_to_split[hands_in_box]
        else:
            if move == SURRENDER:
                hand = hands[hand]["surrendered"]
            finish_hand(tables, felt, box, hand, real, free)
            if not waiting:
                return
            waiting -= 1
            later = felt.split_off[waiting]
            first, real, free = later["card"], later["real"], later["free"]
        second = draw(shoe)
        hand = two_cards(tables, EMPTY_SPLIT_HAND, first, second)


@inlined
def _double_stake(
    tables: Tables, felt: Felt, seat: Any, hand: int, real: int, free: int
) -> tuple[int, int]:
    more_real, more_free = matching_stake(real, free, tables.hands[hand]["doubles_free"])
    if felt.variations.double_bets:
        more_real = felt.variations.double_bets * seat["bet"]
    return more_real, more_free


@inlined
def _choices_covered(
    tables: Tables, felt: Felt, seat: Any, hand: int, real: int, free: int, room: int
) -> Any:
    most = felt.round["spare"] // tables.bets.times_lost
    to_split, _ = matching_stake(real, free, tables.hands[hand]["splits_free"])
    to_double, _ = _double_stake(tables, felt, seat, hand, real, free)
    return np.uint8(room * (to_split <= most) + CANNOT_DOUBLE * (to_double > most))


@inlined
def _draw_for(seat: Any, shoe: CountedShoe, face_down: bool) -> int:
    card = draw(shoe)
    if face_down:
        seat["hidden"] += 1
        seat["hidden_tags"] += shoe.tags[card]
    return card
