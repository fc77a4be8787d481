"""The offers that come before a hand is played, and the count as one box's owner sees it."""

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.asking import agrees, ask
from cardrules.simulation._kernel.game_state import GameState, note_new_hand, reserve
from cardrules.simulation._kernel.lookup import (
    ACCEPT,
    DECLINE,
    EARLY_SURRENDER,
    EMPTY_ALTERED_HAND,
    ENDED,
    INSURANCE,
    INSURE,
    RAISE,
    REDRAW,
    SURRENDER,
    SWITCH,
    UNDECIDED,
    Lookup,
)
from cardrules.simulation._kernel.shoe import Shoe, count_band


@inlined
def offer_raises(lookup: Lookup, game: GameState, dealers_first: int) -> None:
    for box in range(len(game.boxes)):
        seat = game.boxes[box]
        more = seat["bet"] * game.variations.max_raise
        wanted = lookup.plays.raises[seat["first"], dealers_first] and agrees(
            game, RAISE, box, ACCEPT
        )
        if wanted and reserve(game, more * lookup.bets.loss_multiple):
            seat["bet"] += more


@inlined
def offer_early_surrender(lookup: Lookup, game: GameState) -> None:
    for box in range(len(game.boxes)):
        seat = game.boxes[box]
        surrenders = lookup.plays.surrenders_early[game.round["column"], seat["hand"]]
        surrenders = surrenders and not is_settled(lookup, game, box)
        if surrenders and agrees(game, EARLY_SURRENDER, box, SURRENDER):
            seat["hand"] = seat["final"] = lookup.hands[seat["hand"]]["surrendered"]


@inlined
def offer_insurance(lookup: Lookup, shoe: Shoe, game: GameState, level: int) -> None:
    now, plays = game.round, lookup.plays
    for box in range(len(game.boxes)):
        seat = game.boxes[box]
        seat["insurance"] = 0
        amount = lookup.bets.insurance[level, int(seat["bet"] > now["bet"])]
        if amount > 0 and not is_settled(lookup, game, box):
            now["own_boxes_seen"] = True
            wanted = (
                game.variations.asks or band_seen_from(lookup, shoe, game, box) >= plays.insure_from
            )
            if wanted and agrees(game, INSURANCE, box, INSURE) and reserve(game, amount):
                seat["insurance"], now["insured"] = amount, True


@inlined
def offer_switch(lookup: Lookup, shoe: Shoe, game: GameState, box: int) -> None:
    one, other = game.boxes[box], game.boxes[box + 1]
    one["held"], other["held"] = one["second"], other["second"]
    value = lookup.plays.switch_values[game.round["column"]]
    new_one = two_cards(lookup, EMPTY_ALTERED_HAND, one["first"], other["second"])
    new_other = two_cards(lookup, EMPTY_ALTERED_HAND, other["first"], one["second"])
    gains = value[new_one] + value[new_other] > value[one["hand"]] + value[other["hand"]]
    if (gains or game.variations.asks) and agrees(game, SWITCH, box, ACCEPT):
        one["hand"], other["hand"] = new_one, new_other
        one["held"], other["held"] = other["second"], one["second"]
        note_new_hand(game, box, one["first"], one["held"])
        note_new_hand(game, box + 1, other["first"], other["held"])
        if lookup.face_down:
            gained = shoe.tags[other["second"]] - shoe.tags[one["second"]]
            one["hidden_tags"] += gained
            other["hidden_tags"] -= gained


@inlined
def offer_redraw(lookup: Lookup, game: GameState, box: int) -> bool:
    wanted: bool = lookup.plays.redraws[game.round["column"], game.boxes[box]["hand"]]
    if game.variations.asks and lookup.face_down and not wanted:
        ask(game, REDRAW, box, 1 << DECLINE)  # Passing over the hand would tell of its cards.
    return wanted and agrees(game, REDRAW, box, ACCEPT)


@inlined
def two_cards(lookup: Lookup, empty: int, first: int, second: int) -> int:
    hand: int = lookup.hand_after[second, lookup.hand_after[first, empty]]
    return hand


@inlined
def is_settled(lookup: Lookup, game: GameState, box: int) -> bool:
    """Whether a box was settled before its turn, as a natural can be."""
    seat, now = game.boxes[box], game.round
    return bool(
        not (seat["hidden"] or game.variations.switches)
        and lookup.plays.move[0, now["column"], lookup.room_to_split[1], seat["hand"]] == ENDED
        and lookup.hands[seat["hand"]]["certain"][now["natural_possible"]] != UNDECIDED
    )


@inlined
def band_seen_from(lookup: Lookup, shoe: Shoe, game: GameState, box: int) -> int:
    """The count's band for this box's owner, who has not seen others' face-down cards."""
    now, linked = game.round, game.variations.boxes_per_bet
    cards, tags = lookup.dealer_cards_dealt - lookup.dealer_up_cards, now["hole_tags"]
    if lookup.face_down:
        first_own = box - box % linked
        for index in range(now["open"]):
            entry = game.open_hands[index]
            if entry["box"] < first_own:
                cards, tags = cards + entry["hidden"], tags + entry["hidden_tags"]
        last_seen = first_own + linked - 1 if now["own_boxes_seen"] else box
        for other in range(len(game.boxes)):
            if not first_own <= other <= last_seen:
                seat = game.boxes[other]
                cards, tags = cards + seat["hidden"], tags + seat["hidden_tags"]
    return count_band(shoe, cards, tags)
