"""A box's turn: any switch or redraw, and then each of its hands."""

from typing import Any

import numpy as np

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.asking import ask, is_waiting
from cardrules.simulation._kernel.game_state import (
    GameState,
    finish_hand,
    matching_stake,
    note,
    note_new_hand,
    reserve,
    settle_hand,
    takes_notes,
    turn_over,
)
from cardrules.simulation._kernel.lookup import (
    CANNOT_DOUBLE,
    DOUBLE,
    EMPTY_ALTERED_HAND,
    EMPTY_SPLIT_HAND,
    HIT,
    NO_CARD,
    NO_CHOICE,
    PLAY,
    SPLIT,
    STAND,
    SURRENDER,
    VOID,
    Lookup,
)
from cardrules.simulation._kernel.offers import (
    band_seen_from,
    is_settled,
    offer_redraw,
    offer_switch,
    two_cards,
)
from cardrules.simulation._kernel.shoe import Shoe, draw


@inlined
def play_box(lookup: Lookup, shoe: Shoe, game: GameState, box: int) -> None:
    seat, variations = game.boxes[box], game.variations
    if shoe.state["empty"] and not is_settled(lookup, game, box):
        settle_hand(game, lookup.pays, VOID, seat["bet"], 0)
        return
    if variations.switches and box % 2 == 0:
        offer_switch(lookup, shoe, game, box)
    first, second = seat["first"], seat["held"] if variations.switches else seat["second"]
    if variations.redraws and offer_redraw(lookup, game, box):
        turn_over(seat)
        seat["third"] = first = _draw_for(seat, shoe, lookup.face_down)
        second = _draw_for(seat, shoe, lookup.face_down)
        seat["hand"] = two_cards(lookup, EMPTY_ALTERED_HAND, first, second)
    _play_hands(lookup, shoe, game, box, first, second)


@inlined
def _play_hands(
    lookup: Lookup, shoe: Shoe, game: GameState, box: int, first: int, second: int
) -> None:
    # One pass of the loop is one move. After a split, the second card waits on a stack.
    hands, plays, seat, variations = lookup.hands, lookup.plays, game.boxes[box], game.variations
    hand, real, free, column = seat["hand"], seat["bet"], 0, game.round["column"]
    hands_in_box, waiting, doubles = 1, 0, 0
    room = lookup.room_to_split[hands_in_box]
    is_noted = takes_notes(game)
    note_new_hand(game, box, first, second)
    while True:
        deviates = game.counts and plays.deviates
        chart = plays.chart_at[band_seen_from(lookup, shoe, game, box)] if deviates else 0
        choices = room
        if variations.has_bankroll:
            choices = _affordable_choices(lookup, game, seat, hand, real, free, room)
        move = plays.move[chart, column, choices, hand]
        if variations.asks:
            seat["hands"], seat["doubles"], seat["free"] = hands_in_box, doubles, free > 0
            move = np.uint8(ask(game, PLAY, box, move)) if move > NO_CHOICE else move
            if is_waiting(game):
                return
        if move == HIT:
            card = _draw_for(seat, shoe, variations.hides_hits)
            hand = lookup.hand_after[card, hand]
            if is_noted:
                _note_draw(game, box, card)
            if variations.cards_dealt == 1:
                second = card  # It is read only if the hand splits, which it does on two cards.
            continue
        if lookup.face_down and move != STAND and not (move == DOUBLE and variations.hides_doubles):
            turn_over(seat)
        if move == DOUBLE:
            more_real, more_free = _double_stake(lookup, game, seat, hand, real, free)
            reserve(game, more_real * lookup.bets.loss_multiple)
            real, free, doubles = real + more_real, free + more_free, doubles + 1
            card = _draw_for(seat, shoe, variations.hides_doubles)
            hand = lookup.hand_after[card, hands[hand]["doubled"]]
            if is_noted:
                _note_draw(game, box, card)
            continue
        if move == SPLIT:
            later = game.split_off[waiting]
            later["card"] = second
            later["real"], later["free"] = matching_stake(real, free, hands[hand]["splits_free"])
            reserve(game, later["real"] * lookup.bets.loss_multiple)
            hands_in_box += 1
            waiting += 1
            room = lookup.room_to_split[hands_in_box]
        else:
            if move >= SURRENDER:  # A fourth == would compile to a jump table, which is slower.
                hand = hands[hand]["surrendered"]
            finish_hand(lookup, game, box, hand, real, free)
            if is_noted and not variations.asks:  # Side bets look at the first hand only.
                seat["final"], is_noted = hand, False
            if not waiting:
                return
            waiting -= 1
            later = game.split_off[waiting]
            first, real, free, doubles = later["card"], later["real"], later["free"], 0
        second = draw(shoe)
        hand = two_cards(lookup, EMPTY_SPLIT_HAND, first, second)
        if is_noted:
            note_new_hand(game, box, first, NO_CARD)
            _note_draw(game, box, second)


@inlined
def _note_draw(game: GameState, box: int, card: int) -> None:
    note(game, box, card)
    if game.boxes[box]["third"] == NO_CARD:
        game.boxes[box]["third"] = card


@inlined
def _double_stake(
    lookup: Lookup, game: GameState, seat: Any, hand: int, real: int, free: int
) -> tuple[int, int]:
    more_real, more_free = matching_stake(real, free, lookup.hands[hand]["doubles_free"])
    if game.variations.double_bets:
        more_real = game.variations.double_bets * seat["bet"]
    return more_real, more_free


@inlined
def _affordable_choices(
    lookup: Lookup, game: GameState, seat: Any, hand: int, real: int, free: int, room: int
) -> Any:
    most = game.round["available"] // lookup.bets.loss_multiple
    to_split, _ = matching_stake(real, free, lookup.hands[hand]["splits_free"])
    to_double, _ = _double_stake(lookup, game, seat, hand, real, free)
    return np.uint8(room * (to_split <= most) + CANNOT_DOUBLE * (to_double > most))


@inlined
def _draw_for(seat: Any, shoe: Shoe, face_down: bool) -> int:
    card = draw(shoe)
    if face_down:
        seat["hidden"] += 1
        seat["hidden_tags"] += shoe.tags[card]
    return card
