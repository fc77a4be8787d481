"""Choosing a round's bets in any game, by the count, a progression and the bankroll, and
recording how they ended.
"""

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.game_state import GameState, is_playing, reserve
from cardrules.simulation._kernel.lookup import NO_LIMIT, SIT_OUT, Wagers
from cardrules.simulation._runs import ledger
from cardrules.simulation._runs.ledger import AHEAD, RUINED, SESSIONS, Tally


@inlined
def place_bets(lookup: Wagers, game: GameState, band: int) -> int:
    """Return the level of the bet. In a round that is sat out, another player makes the lowest."""
    bets, now = lookup.bets, game.round
    if not game.variations.chooses_bets:
        return int(bets.level_at[band, 0])
    level = int(bets.level_at[band, now["step"]])
    if game.variations.has_bankroll:
        now["available"] = _funds(lookup, game)
        while level != SIT_OUT and not reserve(game, bets.at_risk[level]):
            level -= 1
    now["playing"] = level != SIT_OUT
    if level == SIT_OUT:
        now["available"] = NO_LIMIT
    for side_bet in range(len(game.side_nets)):
        wanted = level != SIT_OUT and band >= bets.side_bets_from[side_bet]
        stake = lookup.bets.side_stake[side_bet]
        game.side_placed[side_bet] = wanted and reserve(game, stake * len(game.boxes))
    return max(level, 0)


@inlined
def end_round(
    lookup: Wagers, game: GameState, tally: Tally, shoe: int, band: int, number: int
) -> None:
    net = _post_round(lookup, game, tally, shoe, band)
    if game.variations.chooses_bets:
        _record_result(lookup, game, tally)
    if number < len(tally.round_nets):
        tally.round_nets[number] = net


@inlined
def _post_round(lookup: Wagers, game: GameState, tally: Tally, shoe: int, band: int) -> float:
    """Record the round in its accounts, and return its net result."""
    if not is_playing(game):
        tally.totals[ledger.SAT_OUT] += 1
        return 0.0
    accounts, unit = tally.accounts, lookup.pays.unit
    stake_unit = unit * lookup.pays.scale * len(game.boxes)
    staked, net = game.round["bet"] * stake_unit, game.round["net"] * unit
    side_bets = len(game.side_nets)
    row = ledger.account_at(lookup.bets.whole_count_at[band], side_bets) if game.counts else 0
    ledger.post_wager(accounts, 0, row, shoe, staked, net)
    for side_bet in range(side_bets):
        if game.side_placed[side_bet]:
            side_staked = lookup.bets.side_stake[side_bet] * stake_unit
            side_net = game.side_nets[side_bet] * unit
            ledger.post_wager(accounts, 1 + side_bet, row, shoe, side_staked, side_net)
            staked, net = staked + side_staked, net + side_net
    if side_bets:
        ledger.post(accounts[ledger.OVERALL], shoe, staked, net)
    return float(net)


@inlined
def _record_result(lookup: Wagers, game: GameState, tally: Tally) -> None:
    """Move along the progression, and end the session if it has had its rounds."""
    bets, now = lookup.bets, game.round
    net = now["net"] if now["playing"] else 0
    if net:
        now["step"] = bets.step_after[now["step"], int(net > 0)]
    if not game.variations.has_bankroll:
        return
    for side_bet in range(len(game.side_nets)):
        net += game.side_nets[side_bet]
    now["session_net"] += net
    now["session_rounds"] += 1
    if now["session_rounds"] == bets.session_rounds:
        tally.totals[SESSIONS] += 1
        tally.totals[RUINED] += _funds(lookup, game) < bets.at_risk[0]
        tally.totals[AHEAD] += now["session_net"] > 0
        now["step"] = now["session_rounds"] = now["session_net"] = 0


@inlined
def _funds(lookup: Wagers, game: GameState) -> int:
    """What is left of the bankroll, in the unit of stakes."""
    return int((lookup.bets.bankroll + game.round["session_net"]) // lookup.pays.scale)
