"""The order of play, as in the engine, for players with no limit to their funds."""

from cardrules.simulation._jit import inlined
from cardrules.simulation._kernel.felt import Felt, matching_stake, net_of, settle_hand, under_cap
from cardrules.simulation._kernel.shoe import (
    CountedShoe,
    card_of_round,
    count_place,
    draw,
    draw_first_cards,
)
from cardrules.simulation._kernel.tables import (
    DOUBLE,
    EMPTY_HAND,
    EMPTY_SPLIT_HAND,
    ENDED,
    HIT,
    INSURANCE_LOST,
    INSURANCE_WON,
    NO_CARD,
    SPARED,
    SPLIT,
    STAND,
    SURRENDER,
    UNDECIDED,
    VOID,
    VOID_HAND,
    Tables,
)


@inlined
def play_round(tables: Tables, shoe: CountedShoe, felt: Felt, bet_place: int) -> None:
    """Play one round, and leave its results on the felt."""
    now, dealers = felt.round, tables.dealers
    now["bet"] = tables.plays.bet_at[bet_place]
    now["open"] = now["insured"] = now["net"] = 0
    up_card, dealer = _deal(tables, shoe, felt)
    column = now["column"]
    if tables.early_surrender:
        _offer_early_surrender(tables, felt)
    if tables.plays.counts and tables.columns[column]["offers_insurance"]:
        _offer_insurance(tables, shoe, felt, tables.plays.insurance_at[bet_place])

    natural_known = tables.columns[column]["natural_known"]
    cut_short = (
        natural_known & dealers[dealer]["natural"]
    )  # `and` would be a branch, hard to predict.
    now["natural_possible"] &= cut_short | (not natural_known)
    for box in range(len(felt.boxes)):
        if cut_short:
            _finish_hand(tables, felt, box, felt.boxes[box]["hand"], now["bet"], 0)
        else:
            _play_box(tables, shoe, felt, box)

    dealer = _play_dealer(tables, shoe, felt, up_card, dealer)
    _settle_open_hands(tables, felt, dealer)
    if now["insured"]:
        _settle_insurance(tables, felt, dealer, tables.plays.insurance_at[bet_place])
    for side_bet in range(len(felt.side_nets)):
        _settle_side_bet(tables, felt, side_bet, up_card, dealer)


@inlined
def _deal(tables: Tables, shoe: CountedShoe, felt: Felt) -> tuple[int, int]:
    """Deal the boxes in. Return the dealer's first card, and the dealer's hand."""
    dealers, now, boxes = tables.dealers, felt.round, len(felt.boxes)
    draw_first_cards(shoe, 2 * boxes + tables.dealer_cards_dealt)
    for box in range(boxes):
        seat = felt.boxes[box]
        first, second = card_of_round(shoe, box), card_of_round(shoe, boxes + 1 + box)
        seat["first"], seat["second"], seat["hidden"] = first, second, tables.face_down
        seat["hand"] = _two_cards(tables, EMPTY_HAND, first, second)
    first, second = card_of_round(shoe, boxes), NO_CARD
    dealer = dealers[EMPTY_HAND]["after"][first]
    if tables.dealer_cards_dealt == 2:
        second = card_of_round(shoe, 2 * boxes + 1)
        dealer = dealers[dealer]["after"][second]
    now["column"] = tables.column_of[first, second]
    now["natural_possible"] = tables.columns[now["column"]]["natural_possible"]
    if tables.plays.counts:
        now["hole_tags"] = shoe.tags[second] if tables.dealer_cards_hidden else 0
        now["hole_tags"] += shoe.tags[first] if tables.dealer_cards_hidden == 2 else 0
    return first, dealer


@inlined
def _two_cards(tables: Tables, empty: int, first: int, second: int) -> int:
    hand: int = tables.hands[tables.hands[empty]["after"][first]]["after"][second]
    return hand


@inlined
def _count_seen_from(tables: Tables, shoe: CountedShoe, felt: Felt, box: int) -> int:
    hidden_cards, hidden_tags = tables.dealer_cards_hidden, felt.round["hole_tags"]
    for other in range(len(felt.boxes)):
        seat = felt.boxes[other]
        if seat["hidden"] and other != box:
            hidden_cards += 2
            hidden_tags += shoe.tags[seat["first"]] + shoe.tags[seat["second"]]
    return count_place(shoe, hidden_cards, hidden_tags)


@inlined
def _is_settled(tables: Tables, felt: Felt, box: int) -> bool:
    """Whether a box that has not had its turn was paid or collected all the same."""
    seat, now = felt.boxes[box], felt.round
    return bool(
        not seat["hidden"]
        and tables.plays.move[0, now["column"], tables.room_to_split[1], seat["hand"]] == ENDED
        and tables.hands[seat["hand"]]["certain"][now["natural_possible"]] != UNDECIDED
    )


@inlined
def _offer_early_surrender(tables: Tables, felt: Felt) -> None:
    for box in range(len(felt.boxes)):
        seat = felt.boxes[box]
        gives_up = tables.plays.surrenders_early[felt.round["column"], seat["hand"]]
        if gives_up and not _is_settled(tables, felt, box):
            seat["hand"] = tables.hands[seat["hand"]]["surrendered"]


@inlined
def _offer_insurance(tables: Tables, shoe: CountedShoe, felt: Felt, amount: int) -> None:
    for box in range(len(felt.boxes)):
        asked = amount > 0 and not _is_settled(tables, felt, box)
        if asked and _count_seen_from(tables, shoe, felt, box) >= tables.plays.insure_from:
            felt.round["insured"] += 1


@inlined
def _play_box(tables: Tables, shoe: CountedShoe, felt: Felt, box: int) -> None:
    hands, plays, seat, now = tables.hands, tables.plays, felt.boxes[box], felt.round
    if shoe.state["empty"] and not _is_settled(tables, felt, box):
        settle_hand(felt, tables.pays, VOID, now["bet"], 0)
        return
    # One pass of the loop is one move. After a split, the second card waits on a stack.
    first, second, hand = seat["first"], seat["second"], seat["hand"]
    real, free, column = now["bet"], 0, now["column"]
    hands_in_box, waiting = 1, 0
    room = tables.room_to_split[hands_in_box]
    while True:
        chart = plays.chart_at[_count_seen_from(tables, shoe, felt, box)] if plays.deviates else 0
        move = plays.move[chart, column, room, hand]
        if move == HIT:
            hand = hands[hand]["after"][draw(shoe)]
            continue
        if tables.face_down and move != STAND:
            seat["hidden"] = False
        if move == DOUBLE:
            more_real, more_free = matching_stake(real, free, hands[hand]["doubles_free"])
            real, free = real + more_real, free + more_free
            hand = hands[hands[hand]["doubled"]]["after"][draw(shoe)]
            continue
        if move == SPLIT:
            later = felt.split_off[waiting]
            later["card"] = second
            later["real"], later["free"] = matching_stake(real, free, hands[hand]["splits_free"])
            hands_in_box += 1
            waiting += 1
            room = tables.room_to_split[hands_in_box]
        else:
            if move == SURRENDER:
                hand = hands[hand]["surrendered"]
            _finish_hand(tables, felt, box, hand, real, free)
            if not waiting:
                return
            waiting -= 1
            later = felt.split_off[waiting]
            first, real, free = later["card"], later["real"], later["free"]
        second = draw(shoe)
        hand = _two_cards(tables, EMPTY_SPLIT_HAND, first, second)


@inlined
def _finish_hand(tables: Tables, felt: Felt, box: int, hand: int, real: int, free: int) -> None:
    now = felt.round
    verdict = tables.hands[hand]["certain"][now["natural_possible"]]
    if verdict != UNDECIDED:
        settle_hand(felt, tables.pays, verdict, real, free)
        return
    entry = felt.open_hands[now["open"]]
    entry["box"], entry["hand"], entry["real"], entry["free"] = box, hand, real, free
    now["open"] += 1


@inlined
def _play_dealer(tables: Tables, shoe: CountedShoe, felt: Felt, up_card: int, dealer: int) -> int:
    """Draw as far as an open wager depends on it, and return the dealer's last hand."""
    dealers, now = tables.dealers, felt.round
    if shoe.state["empty"]:
        return VOID_HAND
    draws_out, waits_for_natural = _side_bets_waiting(tables, felt, up_card)
    if not (now["open"] or now["insured"] or draws_out or waits_for_natural):
        return dealer
    if tables.dealer_cards_dealt == 1:
        dealer = dealers[dealer]["after"][draw(shoe)]
    if now["natural_possible"]:
        if dealer == VOID_HAND or dealers[dealer]["natural"]:
            return dealer
        now["natural_possible"] = False
        were_open, now["open"] = now["open"], 0
        for index in range(were_open):
            entry = felt.open_hands[index]
            _finish_hand(tables, felt, entry["box"], entry["hand"], entry["real"], entry["free"])
    if now["open"] or draws_out:
        while dealers[dealer]["draws"]:
            dealer = dealers[dealer]["after"][draw(shoe)]
    return dealer


@inlined
def _side_bets_waiting(tables: Tables, felt: Felt, up_card: int) -> tuple[bool, bool]:
    """Whether a side bet waits for the dealer's last hand, and whether one waits for a natural."""
    for_last_hand = for_natural = False
    for side_bet in range(len(felt.side_nets)):
        for_last_hand |= tables.side_bets.needs_dealer[side_bet]
        for box in range(len(felt.boxes)):
            for_natural |= _waits_for_natural(tables, felt, side_bet, box, up_card)
    return for_last_hand, for_natural


@inlined
def _waits_for_natural(tables: Tables, felt: Felt, side_bet: int, box: int, up_card: int) -> bool:
    seat = felt.boxes[box]
    verdicts = tables.side_bets.by_cards[side_bet, seat["first"], seat["second"], up_card]
    return bool(felt.round["natural_possible"] and verdicts[0] != verdicts[1])


@inlined
def _settle_open_hands(tables: Tables, felt: Felt, dealer: int) -> None:
    box, left = -1, 0
    for index in range(felt.round["open"]):
        entry = felt.open_hands[index]
        verdict, real = tables.against[entry["hand"], dealer], entry["real"]
        if tables.pays.verdicts[verdict]["capped"]:
            if entry["box"] != box:
                box, left = entry["box"], felt.round["bet"]
            verdict, real, left = under_cap(verdict, SPARED, real, left)
        settle_hand(felt, tables.pays, verdict, real, entry["free"])


@inlined
def _settle_insurance(tables: Tables, felt: Felt, dealer: int, amount: int) -> None:
    now = felt.round
    if dealer != VOID_HAND or not now["natural_possible"]:
        verdict = INSURANCE_WON if tables.dealers[dealer]["natural"] else INSURANCE_LOST
        now["net"] += now["insured"] * net_of(tables.pays, verdict, amount, 0)


@inlined
def _settle_side_bet(tables: Tables, felt: Felt, side_bet: int, up_card: int, dealer: int) -> None:
    bets, natural = tables.side_bets, int(tables.dealers[dealer]["natural"])
    felt.side_nets[side_bet] = 0
    for box in range(len(felt.boxes)):
        seat = felt.boxes[box]
        if bets.needs_dealer[side_bet]:
            verdict = bets.by_dealer[side_bet, dealer]
        elif dealer == VOID_HAND and _waits_for_natural(tables, felt, side_bet, box, up_card):
            verdict = VOID
        else:
            verdict = bets.by_cards[side_bet, seat["first"], seat["second"], up_card, natural]
        felt.side_nets[side_bet] += net_of(tables.pays, verdict, bets.stake[side_bet], 0)
