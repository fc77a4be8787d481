"""Settling side bets, from the cards that were noted for them during the round."""

from typing import Any

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.game_state import DEALERS, GameState, net_of
from cardrules.simulation._kernel.lookup import (
    DEALER_HAND,
    EACH_WITH_UP_CARD,
    FINAL_HAND,
    FIRST_THREE,
    FIRST_TWO,
    FIRST_TWO_AND_UP_CARD,
    NO_CARD,
    UP_CARD,
    VOID,
    VOID_HAND,
    Lookup,
    SideBets,
)


@inlined
def side_bets_waiting(lookup: Lookup, game: GameState, up_card: int) -> tuple[bool, bool]:
    """Whether a side bet waits for the dealer's last hand, and whether one waits for a natural."""
    for_last_hand = for_natural = False
    for wager in range(len(game.side_nets)):
        if not game.side_placed[wager]:
            continue
        if lookup.side_bets.needs_dealer[wager]:
            for_last_hand = True
        else:
            for box in range(len(game.boxes)):
                for_natural |= _waits_for_natural(lookup, game, wager, box, up_card)
    return for_last_hand, for_natural


@inlined
def settle_side_bet(lookup: Lookup, game: GameState, wager: int, up_card: int, dealer: int) -> None:
    bets, natural = lookup.side_bets, int(lookup.dealers[dealer]["natural"])
    game.side_nets[wager] = 0
    if not game.side_placed[wager]:
        return
    for box in range(len(game.boxes)):
        verdict = _verdict(lookup, game, wager, box, up_card, natural)
        if dealer == VOID_HAND and (
            bets.needs_dealer[wager]
            or (bets.depends_on_play[wager] and game.boxes[box]["final"] == VOID_HAND)
            or _waits_for_natural(lookup, game, wager, box, up_card)
        ):
            verdict = VOID
        game.side_nets[wager] += net_of(lookup.pays, verdict, lookup.bets.side_stake[wager], 0)


@inlined
def _waits_for_natural(lookup: Lookup, game: GameState, wager: int, box: int, up_card: int) -> bool:
    lines = lookup.side_bets.lines_if_natural[wager]
    if lines[0] == lines[1] or not game.round["natural_possible"]:
        return False
    without = _verdict(lookup, game, wager, box, up_card, 0)
    return without != _verdict(lookup, game, wager, box, up_card, 1)


@inlined
def _verdict(
    lookup: Lookup, game: GameState, wager: int, box: int, up_card: int, dealer_natural: int
) -> int:
    bets, seat = lookup.side_bets, game.boxes[box]
    start, first, second = bets.start[wager], seat["first"], seat["second"]
    lines = bets.lines_if_natural[wager, dealer_natural]
    lines &= _of_cards(bets, start[FIRST_TWO, 1], first, second, NO_CARD)
    lines &= _of_cards(bets, start[FIRST_TWO_AND_UP_CARD, 1], first, second, up_card)
    lines &= _of_cards(bets, start[UP_CARD, 1], up_card, NO_CARD, NO_CARD)
    if bets.depends_on_play[wager]:
        natural = int(lookup.hands[seat["final"]]["natural"])
        lines &= _of_cards(bets, start[FIRST_THREE, 1], first, second, seat["third"])
        lines &= _of_hand(bets, start[FINAL_HAND, natural], game.noted[box])
    if bets.needs_dealer[wager]:
        lines &= _of_hand(bets, start[DEALER_HAND, dealer_natural], game.noted[DEALERS])
    one = _best(lines & _of_cards(bets, start[EACH_WITH_UP_CARD, 1], first, up_card, NO_CARD))
    other = _best(lines & _of_cards(bets, start[EACH_WITH_UP_CARD, 1], second, up_card, NO_CARD))
    return int(bets.verdict[wager, one, other])


@inlined
def _of_cards(bets: SideBets, state: int, first: int, second: int, third: int) -> int:
    if state:
        state = bets.after[bets.after[bets.after[state, first], second], third]
    return int(bets.lines[state])


@inlined
def _of_hand(bets: SideBets, state: int, hand: Any) -> int:
    for index in range(hand["count"]):
        state = bets.after[state, hand["cards"][index]]
    return int(bets.lines[state])


@inlined
def _best(lines: int) -> int:
    line = 0
    while not lines >> line & 1:
        line += 1
    return line
