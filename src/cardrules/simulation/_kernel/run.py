"""A batch of rounds on the kernel."""

from typing import Any

from cardrules.simulation._compiler.jit import compiled, inlined
from cardrules.simulation._kernel.bets import place_bets, record_result
from cardrules.simulation._kernel.game_state import GameState, is_playing, new_game_state
from cardrules.simulation._kernel.lookup import Lookup, Variations
from cardrules.simulation._kernel.rounds import play_round
from cardrules.simulation._kernel.shoe import Shoe, count_band, new_shoe, start_round
from cardrules.simulation._kernel.tabulate import tabulate
from cardrules.simulation._runs import ledger
from cardrules.simulation._runs.job import Batch, Job
from cardrules.simulation._runs.ledger import Tally

_ORDINARY = Variations()


def play_on_kernel(job: Job, batch: Batch) -> ledger.Totals:
    tally = ledger.new_tally(job, batch.traced)
    shoe, game = new_shoe(job, batch.key), new_game_state(job, tally.outcomes)
    play_rounds(tabulate(job), shoe, game, tally, batch.rounds)
    return ledger.Totals(ledger.close(tally))


@inlined
def _post_round(lookup: Lookup, game: GameState, tally: Tally, shoe: int, band: int) -> float:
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
            side_staked = lookup.side_bets.stake[side_bet] * stake_unit
            side_net = game.side_nets[side_bet] * unit
            ledger.post_wager(accounts, 1 + side_bet, row, shoe, side_staked, side_net)
            staked, net = staked + side_staked, net + side_net
    if side_bets:
        ledger.post(accounts[ledger.OVERALL], shoe, staked, net)
    return float(net)


def play_rounds(lookup: Lookup, shoe: Shoe, game: GameState, tally: Tally, rounds: int) -> None:
    """Each kind of run has its own copy of the code, compiled when it is first needed."""
    if game.variations != _ORDINARY:
        play = _play_varied
    elif len(game.boxes) > 1 or len(game.side_nets) or lookup.face_down:
        play = _play_ordinary
    else:
        play = _play_counted if game.counts else _play_plain
    play(lookup, shoe, game, tally, rounds)


@compiled
def _play_varied(lookup: Lookup, shoe: Shoe, game: GameState, tally: Tally, rounds: int) -> None:
    _play_rounds(lookup, shoe, game, tally, rounds)


@compiled
def _play_ordinary(lookup: Lookup, shoe: Shoe, game: GameState, tally: Tally, rounds: int) -> None:
    shape = game.counts, len(game.boxes), len(game.side_nets)
    _play_specialised(lookup, shoe, game, tally, rounds, shape)


# The conditions in the next two are always true. They tell the compiler what play_rounds knows.
@compiled
def _play_counted(lookup: Lookup, shoe: Shoe, game: GameState, tally: Tally, rounds: int) -> None:
    if len(game.boxes) == 1 and not lookup.face_down:
        _play_specialised(lookup, shoe, game, tally, rounds, (True, 1, 0))


@compiled
def _play_plain(lookup: Lookup, shoe: Shoe, game: GameState, tally: Tally, rounds: int) -> None:
    if len(game.boxes) == 1 and not lookup.face_down:
        _play_specialised(lookup, shoe, game, tally, rounds, (False, 1, 0))


@inlined
def _play_specialised(
    lookup: Lookup, shoe: Shoe, game: GameState, tally: Tally, rounds: int, shape: tuple[Any, ...]
) -> None:
    """Rebuild the state from constants and known lengths, so that the compiler can drop code."""
    counts, boxes, side_bets = shape
    _, _, now, seats, noted, open_hands, split_off, nets, placed, outcomes = game
    seats, nets = seats[:boxes], nets[:side_bets]
    game = GameState(
        _ORDINARY, counts, now, seats, noted, open_hands, split_off, nets, placed, outcomes
    )
    _play_rounds(lookup, shoe, game, tally, rounds)


@inlined
def _play_rounds(lookup: Lookup, shoe: Shoe, game: GameState, tally: Tally, rounds: int) -> None:
    for number in range(rounds):
        start_round(shoe)
        band = count_band(shoe, 0, 0) if game.counts else 0
        play_round(lookup, shoe, game, place_bets(lookup, game, band))
        net = _post_round(lookup, game, tally, shoe.state["shuffles"], band)
        if game.variations.chooses_bets:
            record_result(lookup, game, tally)
        if number < len(tally.round_nets):
            tally.round_nets[number] = net
