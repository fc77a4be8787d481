"""The dealer's turn, and the settling of every wager that waited for it."""

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.felt import Felt, net_of, settle_hand, under_cap
from cardrules.simulation._kernel.shoe import CountedShoe, draw
from cardrules.simulation._kernel.tables import (
    INSURANCE_LOST,
    INSURANCE_WON,
    SPARED,
    UNDECIDED,
    VOID,
    VOID_HAND,
    Tables,
)


@inlined
def play_dealer(tables: Tables, shoe: CountedShoe, felt: Felt, up_card: int, dealer: int) -> int:
    """Draw as far as an open wager depends on it, and return the dealer's last hand."""
    dealers, now = tables.dealers, felt.round
    draws_out, waits_for_natural = _side_bets_waiting(tables, felt, up_card)
    if felt.variations.cards_dealt == 1 and tables.face_down:
        _settle_what_is_certain(tables, felt)
    if shoe.state["empty"]:
        dealer = VOID_HAND
    elif not (now["open"] or now["insured"] or draws_out or waits_for_natural):
        return dealer
    elif tables.dealer_cards_dealt == 1 and dealers[dealer]["draws"]:
        dealer = dealers[dealer]["after"][draw(shoe)]
    if now["natural_possible"] or tables.face_down:
        if dealers[dealer]["natural"]:
            return dealer
        now["natural_possible"] &= dealer == VOID_HAND
        _settle_what_is_certain(tables, felt)
    if now["open"] or draws_out:
        while dealers[dealer]["draws"]:
            dealer = dealers[dealer]["after"][draw(shoe)]
    return dealer


@inlined
def settle_against(tables: Tables, felt: Felt, up_card: int, dealer: int) -> None:
    _settle_open_hands(tables, felt, dealer)
    if felt.round["insured"]:
        _settle_insurance(tables, felt, dealer)
    for side_bet in range(len(felt.side_nets)):
        _settle_side_bet(tables, felt, side_bet, up_card, dealer)


@inlined
def _settle_what_is_certain(tables: Tables, felt: Felt) -> None:
    now = felt.round
    were_open, now["open"] = now["open"], 0
    for index in range(were_open):
        entry = felt.open_hands[index]
        verdict = tables.hands[entry["hand"]]["certain"][now["natural_possible"]]
        if verdict == UNDECIDED:
            felt.open_hands[now["open"]] = entry
            now["open"] += 1
        else:
            settle_hand(felt, tables.pays, verdict, entry["real"], entry["free"])


@inlined
def _side_bets_waiting(tables: Tables, felt: Felt, up_card: int) -> tuple[bool, bool]:
    """Whether a side bet waits for the dealer's last hand, and whether one waits for a natural."""
    for_last_hand = for_natural = False
    for side_bet in range(len(felt.side_nets)):
        if not felt.side_placed[side_bet]:
            continue
        if tables.side_bets.needs_dealer[side_bet]:
            for_last_hand = True
        else:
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
                box, left = entry["box"], felt.boxes[entry["box"]]["bet"]
            verdict, real, left = under_cap(verdict, SPARED, real, left)
        settle_hand(felt, tables.pays, verdict, real, entry["free"])


@inlined
def _settle_insurance(tables: Tables, felt: Felt, dealer: int) -> None:
    now = felt.round
    if dealer != VOID_HAND or not now["natural_possible"]:
        verdict = INSURANCE_WON if tables.dealers[dealer]["natural"] else INSURANCE_LOST
        for box in range(len(felt.boxes)):
            now["net"] += net_of(tables.pays, verdict, felt.boxes[box]["insurance"], 0)


@inlined
def _settle_side_bet(tables: Tables, felt: Felt, side_bet: int, up_card: int, dealer: int) -> None:
    bets, natural = tables.side_bets, int(tables.dealers[dealer]["natural"])
    felt.side_nets[side_bet] = 0
    if not felt.side_placed[side_bet]:
        return
    for box in range(len(felt.boxes)):
        seat = felt.boxes[box]
        if bets.needs_dealer[side_bet]:
            verdict = bets.by_dealer[side_bet, dealer]
        elif dealer == VOID_HAND and _waits_for_natural(tables, felt, side_bet, box, up_card):
            verdict = VOID
        else:
            verdict = bets.by_cards[side_bet, seat["first"], seat["second"], up_card, natural]
        felt.side_nets[side_bet] += net_of(tables.pays, verdict, bets.stake[side_bet], 0)
