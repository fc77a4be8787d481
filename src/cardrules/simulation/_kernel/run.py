"""A batch of rounds on the kernel."""

from cardrules.simulation._compiler.jit import compiled, inlined
from cardrules.simulation._kernel.bets import place_bets, take_in_result
from cardrules.simulation._kernel.felt import Felt, is_playing, new_felt
from cardrules.simulation._kernel.rounds import play_round
from cardrules.simulation._kernel.shoe import CountedShoe, count_place, new_shoe, start_round
from cardrules.simulation._kernel.tables import Tables, Variations
from cardrules.simulation._kernel.tabulate import tabulate
from cardrules.simulation._runs.job import Batch, Job
from cardrules.simulation._runs.ledger import (
    FIRST_SIDE_BET,
    MAIN,
    OVERALL,
    SAT_OUT,
    Tally,
    account_at,
    close,
    new_tally,
    post,
)

_ORDINARY = Variations()


def play_on_kernel(job: Job, batch: Batch) -> Tally:
    tally = new_tally(job, batch.traced)
    shoe, felt = new_shoe(job, batch.key), new_felt(job, tally.outcomes)
    play_rounds(tabulate(job), shoe, felt, tally, batch.rounds)
    return close(tally)


@inlined
def _post_round(tables: Tables, felt: Felt, tally: Tally, shoe: int, place: int) -> float:
    """Enter the round in its accounts, and return its net result."""
    if not is_playing(felt):
        tally.totals[SAT_OUT] += 1
        return 0.0
    accounts, unit = tally.accounts, tables.pays.unit
    stake_unit = unit * tables.pays.fineness * len(felt.boxes)
    staked, net = felt.round["bet"] * stake_unit, felt.round["net"] * unit
    post(accounts[MAIN], shoe, staked, net)
    at_count = 0
    if felt.counts:
        at_count = account_at(tables.bets.whole_count_at[place], len(felt.side_nets))
        post(accounts[at_count], shoe, staked, net)
    for side_bet in range(len(felt.side_nets)):
        if felt.side_placed[side_bet]:
            side_staked = tables.side_bets.stake[side_bet] * stake_unit
            side_net = felt.side_nets[side_bet] * unit
            post(accounts[FIRST_SIDE_BET + side_bet], shoe, side_staked, side_net)
            if felt.counts:
                post(accounts[at_count + 1 + side_bet], shoe, side_staked, side_net)
            staked += side_staked
            net += side_net
    if len(felt.side_nets):
        post(accounts[OVERALL], shoe, staked, net)
    return float(net)


def play_rounds(tables: Tables, shoe: CountedShoe, felt: Felt, tally: Tally, rounds: int) -> None:
    """Each kind of run has its own copy of the code, compiled when it is first needed."""
    if felt.variations != _ORDINARY:
        play = _play_varied
    elif len(felt.boxes) > 1 or len(felt.side_nets) or tables.face_down:
        play = _play_ordinary
    else:
        play = _play_counted if felt.counts else _play_plain
    play(tables, shoe, felt, tally, rounds)


@compiled
def _play_varied(tables: Tables, shoe: CountedShoe, felt: Felt, tally: Tally, rounds: int) -> None:
    _play_rounds(tables, shoe, felt, tally, rounds)


@compiled
def _play_ordinary(
    tables: Tables, shoe: CountedShoe, felt: Felt, tally: Tally, rounds: int
) -> None:
    _play_narrowed(
        tables, shoe, felt, tally, rounds, felt.counts, len(felt.boxes), len(felt.side_nets)
    )


# The tests in the next two always pass. They tell the compiler what ``play_rounds`` knows.
@compiled
def _play_counted(tables: Tables, shoe: CountedShoe, felt: Felt, tally: Tally, rounds: int) -> None:
    if len(felt.boxes) == 1 and not tables.face_down:
        _play_narrowed(tables, shoe, felt, tally, rounds, True, 1, 0)


@compiled
def _play_plain(tables: Tables, shoe: CountedShoe, felt: Felt, tally: Tally, rounds: int) -> None:
    if len(felt.boxes) == 1 and not tables.face_down:
        _play_narrowed(tables, shoe, felt, tally, rounds, False, 1, 0)


@inlined
def _play_narrowed(
    tables: Tables,
    shoe: CountedShoe,
    felt: Felt,
    tally: Tally,
    rounds: int,
    counts: bool,
    boxes: int,
    side_bets: int,
) -> None:
    """It is the same felt, but constants and known lengths let the compiler drop code."""
    _, _, now, seats, open_hands, split_off, nets, placed, outcomes = felt
    seats, nets = seats[:boxes], nets[:side_bets]
    felt = Felt(_ORDINARY, counts, now, seats, open_hands, split_off, nets, placed, outcomes)
    _play_rounds(tables, shoe, felt, tally, rounds)


@inlined
def _play_rounds(tables: Tables, shoe: CountedShoe, felt: Felt, tally: Tally, rounds: int) -> None:
    for number in range(rounds):
        start_round(shoe)
        place = count_place(shoe, 0, 0) if felt.counts else 0
        play_round(tables, shoe, felt, place_bets(tables, felt, place))
        net = _post_round(tables, felt, tally, shoe.state["shuffles"], place)
        if felt.variations.chooses_bets:
            take_in_result(tables, felt, tally)
        if number < len(tally.trail):
            tally.trail[number] = net
