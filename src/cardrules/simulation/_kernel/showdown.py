"""The dealer's turn, and the settling of every wager that waited for it."""

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.game_state import (
    DEALERS,
    GameState,
    net_of,
    note,
    settle_hand,
    under_cap,
)
from cardrules.simulation._kernel.lookup import (
    INSURANCE_LOST,
    INSURANCE_WON,
    SPARED,
    UNDECIDED,
    VOID_HAND,
    Lookup,
)
from cardrules.simulation._kernel.shoe import Shoe, draw
from cardrules.simulation._kernel.side_bets import settle_side_bet, side_bets_waiting


@inlined
def play_dealer(lookup: Lookup, shoe: Shoe, game: GameState, up_card: int, dealer: int) -> int:
    """Draw as far as an open wager depends on it, and return the dealer's last hand."""
    dealers, now = lookup.dealers, game.round
    draws_out, waits_for_natural = side_bets_waiting(lookup, game, up_card)
    if game.variations.cards_dealt == 1 and lookup.face_down:
        _settle_what_is_certain(lookup, game)
    if shoe.state["empty"]:
        dealer = VOID_HAND
    elif not (now["open"] or now["insured"] or draws_out or waits_for_natural):
        return dealer
    elif lookup.dealer_cards_dealt == 1 and dealers[dealer]["draws"]:
        dealer = lookup.dealer_after[note(game, DEALERS, draw(shoe)), dealer]
    if now["natural_possible"] or lookup.face_down:
        if dealers[dealer]["natural"]:
            return dealer
        now["natural_possible"] &= dealer == VOID_HAND
        _settle_what_is_certain(lookup, game)
    if now["open"] or draws_out:
        while dealers[dealer]["draws"]:
            dealer = lookup.dealer_after[note(game, DEALERS, draw(shoe)), dealer]
    return dealer


@inlined
def settle_against(lookup: Lookup, game: GameState, up_card: int, dealer: int) -> None:
    _settle_open_hands(lookup, game, dealer)
    if game.round["insured"]:
        _settle_insurance(lookup, game, dealer)
    for wager in range(len(game.side_nets)):
        settle_side_bet(lookup, game, wager, up_card, dealer)


@inlined
def _settle_what_is_certain(lookup: Lookup, game: GameState) -> None:
    now = game.round
    were_open, now["open"] = now["open"], 0
    for index in range(were_open):
        entry = game.open_hands[index]
        verdict = lookup.hands[entry["hand"]]["certain"][now["natural_possible"]]
        if verdict == UNDECIDED:
            game.open_hands[now["open"]] = entry
            now["open"] += 1
        else:
            settle_hand(game, lookup.pays, verdict, entry["real"], entry["free"])


@inlined
def _settle_open_hands(lookup: Lookup, game: GameState, dealer: int) -> None:
    box, left = -1, 0
    for index in range(game.round["open"]):
        entry = game.open_hands[index]
        verdict, real = lookup.against[entry["hand"], dealer], entry["real"]
        if lookup.pays.verdicts[verdict]["capped"]:
            if entry["box"] != box:
                box, left = entry["box"], game.boxes[entry["box"]]["bet"]
            verdict, real, left = under_cap(verdict, SPARED, real, left)
        settle_hand(game, lookup.pays, verdict, real, entry["free"])


@inlined
def _settle_insurance(lookup: Lookup, game: GameState, dealer: int) -> None:
    now = game.round
    if dealer != VOID_HAND or not now["natural_possible"]:
        verdict = INSURANCE_WON if lookup.dealers[dealer]["natural"] else INSURANCE_LOST
        for box in range(len(game.boxes)):
            now["net"] += net_of(lookup.pays, verdict, game.boxes[box]["insurance"], 0)
