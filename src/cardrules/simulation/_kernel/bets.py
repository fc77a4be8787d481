"""Who stakes what before the deal: the count, the step of a progression, and the bankroll."""

from cardrules.simulation._compiler.jit import inlined
from cardrules.simulation._kernel.felt import Felt, take_stake
from cardrules.simulation._kernel.tables import NO_LIMIT, SIT_OUT, Tables
from cardrules.simulation._runs.ledger import AHEAD, RUINED, SESSIONS, Tally


@inlined
def place_bets(tables: Tables, felt: Felt, place: int) -> int:
    """Return the rung of the bet. In a round that is sat out, another player makes the lowest."""
    bets, now = tables.bets, felt.round
    if not felt.variations.chooses_bets:
        return int(bets.rung_at[place, 0])
    rung = int(bets.rung_at[place, now["step"]])
    if felt.variations.has_bankroll:
        now["spare"] = _funds(tables, felt)
        while rung != SIT_OUT and not take_stake(felt, bets.at_risk[rung]):
            rung -= 1
    now["playing"] = rung != SIT_OUT
    if rung == SIT_OUT:
        now["spare"] = NO_LIMIT
    for side_bet in range(len(felt.side_nets)):
        wanted = rung != SIT_OUT and place >= bets.side_bets_from[side_bet]
        stake = tables.side_bets.stake[side_bet]
        felt.side_placed[side_bet] = wanted and take_stake(felt, stake * len(felt.boxes))
    return max(rung, 0)


@inlined
def take_in_result(tables: Tables, felt: Felt, tally: Tally) -> None:
    """Move along the progression, and end the session if it has had its rounds."""
    bets, now = tables.bets, felt.round
    net = now["net"] if now["playing"] else 0
    if net:
        now["step"] = bets.step_after[now["step"], int(net > 0)]
    if not felt.variations.has_bankroll:
        return
    for side_bet in range(len(felt.side_nets)):
        net += felt.side_nets[side_bet]
    now["session_net"] += net
    now["session_rounds"] += 1
    if now["session_rounds"] == bets.session_rounds:
        tally.totals[SESSIONS] += 1
        tally.totals[RUINED] += _funds(tables, felt) < bets.at_risk[0]
        tally.totals[AHEAD] += now["session_net"] > 0
        now["step"] = now["session_rounds"] = now["session_net"] = 0


@inlined
def _funds(tables: Tables, felt: Felt) -> int:
    """In the unit of stakes."""
    return int((tables.bets.bankroll + felt.round["session_net"]) // tables.pays.fineness)
