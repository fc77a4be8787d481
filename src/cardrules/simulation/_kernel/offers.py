"""What a box is asked before its hand is played, and the count from which it answers."""

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.felt import Felt, take_stake
from cardrules.simulation._kernel.shoe import CountedShoe, count_place
from cardrules.simulation._kernel.tables import EMPTY_ALTERED_HAND, ENDED, UNDECIDED, Tables


@inlined
def offer_raises(tables: Tables, felt: Felt, dealers_first: int) -> None:
    for box in range(len(felt.boxes)):
        seat = felt.boxes[box]
        more = seat["bet"] * felt.variations.max_raise
        wanted = tables.plays.raises[seat["first"], dealers_first]
        if wanted and take_stake(felt, more * tables.bets.times_lost):
            seat["bet"] += more


@inlined
def offer_early_surrender(tables: Tables, felt: Felt) -> None:
    for box in range(len(felt.boxes)):
        seat = felt.boxes[box]
        gives_up = tables.plays.surrenders_early[felt.round["column"], seat["hand"]]
        if gives_up and not is_settled(tables, felt, box):
            seat["hand"] = tables.hands[seat["hand"]]["surrendered"]


@inlined
def offer_insurance(tables: Tables, shoe: CountedShoe, felt: Felt, rung: int) -> None:
    now, plays = felt.round, tables.plays
    for box in range(len(felt.boxes)):
        seat = felt.boxes[box]
        seat["insurance"] = 0
        amount = tables.bets.insurance[rung, int(seat["bet"] > now["bet"])]
        if amount > 0 and not is_settled(tables, felt, box):
            now["own_boxes_seen"] = True
            wanted = count_seen_from(tables, shoe, felt, box) >= plays.insure_from
            if wanted and take_stake(felt, amount):
                seat["insurance"], now["insured"] = amount, True


@inlined
def offer_switch(tables: Tables, shoe: CountedShoe, felt: Felt, box: int) -> None:
    one, other = felt.boxes[box], felt.boxes[box + 1]
    one["held"], other["held"] = one["second"], other["second"]
    worth = tables.plays.worth[felt.round["column"]]
    new_one = two_cards(tables, EMPTY_ALTERED_HAND, one["first"], other["second"])
    new_other = two_cards(tables, EMPTY_ALTERED_HAND, other["first"], one["second"])
    if worth[new_one] + worth[new_other] > worth[one["hand"]] + worth[other["hand"]]:
        one["hand"], other["hand"] = new_one, new_other
        one["held"], other["held"] = other["second"], one["second"]
        if tables.face_down:
            gained = shoe.tags[other["second"]] - shoe.tags[one["second"]]
            one["hidden_tags"] += gained
            other["hidden_tags"] -= gained


@inlined
def two_cards(tables: Tables, empty: int, first: int, second: int) -> int:
    hand: int = tables.hands[tables.hands[empty]["after"][first]]["after"][second]
    return hand


@inlined
def is_settled(tables: Tables, felt: Felt, box: int) -> bool:
    """Whether a box that has not had its turn was paid or collected all the same."""
    seat, now = felt.boxes[box], felt.round
    return bool(
        not (seat["hidden"] or felt.variations.switches)
        and tables.plays.move[0, now["column"], tables.room_to_split[1], seat["hand"]] == ENDED
        and tables.hands[seat["hand"]]["certain"][now["natural_possible"]] != UNDECIDED
    )


@inlined
def count_seen_from(tables: Tables, shoe: CountedShoe, felt: Felt, box: int) -> int:
    """The count's place for this box's owner, who has not seen others' face-down cards."""
    now, linked = felt.round, felt.variations.boxes_per_bet
    cards, tags = tables.dealer_cards_dealt - tables.dealer_up_cards, now["hole_tags"]
    if tables.face_down:
        first_own = box - box % linked
        for index in range(now["open"]):
            entry = felt.open_hands[index]
            if entry["box"] < first_own:
                cards, tags = cards + entry["hidden"], tags + entry["hidden_tags"]
        last_seen = first_own + linked - 1 if now["own_boxes_seen"] else box
        for other in range(len(felt.boxes)):
            if not first_own <= other <= last_seen:
                seat = felt.boxes[other]
                cards, tags = cards + seat["hidden"], tags + seat["hidden_tags"]
    return count_place(shoe, cards, tags)
