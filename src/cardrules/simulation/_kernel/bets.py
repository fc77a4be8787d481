"""Choosing a round's bets, from the count, the step of a progression and the bankroll."""

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.game_state import GameState, reserve
from cardrules.simulation._kernel.lookup import NO_LIMIT, SIT_OUT, Lookup
from cardrules.simulation._runs.ledger import AHEAD, RUINED, SESSIONS, Tally


@inlined
def place_bets(lookup: Lookup, game: GameState, band: int) -> int:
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
        stake = lookup.side_bets.stake[side_bet]
        game.side_placed[side_bet] = wanted and reserve(game, stake * len(game.boxes))
    return max(level, 0)


@inlined
def record_result(lookup: Lookup, game: GameState, tally: Tally) -> None:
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
def _funds(lookup: Lookup, game: GameState) -> int:
    """What is left of the bankroll, in the unit of stakes."""
    return int((lookup.bets.bankroll + game.round["session_net"]) // lookup.pays.scale)
