"""A batch of rounds on the kernel."""

from typing import Any

from cardrules.analysis._chart import Chart
from cardrules.simulation._compiler.jit import compiled, inlined
from cardrules.simulation._kernel.bets import end_round, place_bets
from cardrules.simulation._kernel.game_state import GameState, new_game_state
from cardrules.simulation._kernel.lookup import Lookup, Variations
from cardrules.simulation._kernel.rounds import play_round
from cardrules.simulation._kernel.shoe import Shoe, count_band, new_shoe, start_round
from cardrules.simulation._kernel.tabulate import tabulate
from cardrules.simulation._runs import ledger
from cardrules.simulation._runs.betting import Batch
from cardrules.simulation._runs.job import Job
from cardrules.simulation._runs.ledger import Tally
from cardrules.simulation._strategy.default_strategy import InfiniteDeckStrategy
from cardrules.simulation._strategy.numbering import TooLargeForKernel

_ORDINARY = Variations()


def play_on_kernel(job: Job, batch: Batch) -> ledger.Totals:
    _require_support(job)
    tally = ledger.new_tally(job, batch.traced)
    shoe, game = new_shoe(job, batch.key), new_game_state(job, tally.outcomes)
    play_rounds(tabulate(job), shoe, game, tally, batch.rounds)
    return ledger.Totals(ledger.close(tally))


def _require_support(job: Job) -> None:
    if job.host is not None:
        raise TooLargeForKernel("there is a host")
    if type(job.strategy) not in (Chart, InfiniteDeckStrategy):
        raise TooLargeForKernel("the strategy is not a Chart")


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
    variations = Variations(*game.variations[:-1], False)  # The compiler can drop the asking.
    _play_rounds(lookup, shoe, GameState(variations, *game[1:]), tally, rounds)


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
    _, _, now, seats, noted, open_hands, split_off, nets, placed, outcomes, answers = game
    seats, nets = seats[:boxes], nets[:side_bets]
    game = GameState(
        _ORDINARY, counts, now, seats, noted, open_hands, split_off, nets, placed, outcomes, answers
    )
    _play_rounds(lookup, shoe, game, tally, rounds)


@inlined
def _play_rounds(lookup: Lookup, shoe: Shoe, game: GameState, tally: Tally, rounds: int) -> None:
    for number in range(rounds):
        start_round(shoe)
        band = count_band(shoe, 0, 0) if game.counts else 0
        play_round(lookup, shoe, game, place_bets(lookup, game, band))
        end_round(lookup, game, tally, shoe.state["shuffles"], band, number)
