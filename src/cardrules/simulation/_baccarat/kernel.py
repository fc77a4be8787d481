"""A batch of coups in compiled code, which decides no rule itself."""

import numpy as np

from cardrules._rules.baccarat.rules import MOST_BURNT
from cardrules.simulation._baccarat.job import BaccaratJob
from cardrules.simulation._baccarat.lookup import LENGTH, MAIN_WAGER, SIDE_BETS, Lookup, tabulate
from cardrules.simulation._compiler.jit import compiled, inlined
from cardrules.simulation._kernel import shoe as shoes
from cardrules.simulation._kernel.bets import end_round, place_bets
from cardrules.simulation._kernel.game_state import (
    GameState,
    net_of,
    new_betting_state,
    settle_hand,
)
from cardrules.simulation._kernel.shoe import Shoe
from cardrules.simulation._runs import ledger
from cardrules.simulation._runs.betting import Batch
from cardrules.simulation._runs.ledger import Tally


def play_on_kernel(job: BaccaratJob, batch: Batch) -> ledger.Totals:
    tally = ledger.new_tally(job, batch.traced)
    shoe, game = new_shoe(job, batch.key), new_betting_state(job, tally.outcomes)
    play_coups(tabulate(job), shoe, game, tally, batch.rounds)
    return ledger.Totals(ledger.close(tally))


def new_shoe(job: BaccaratJob, key: bytes) -> Shoe:
    """Each shuffle reaches as far as any coup can, so that cards are read without a check."""
    burnt = MOST_BURNT if len(tabulate(job).burnt_after) else 0
    return shoes.new_shoe(job, key, lookahead=burnt + job.rules.most_cards)


@compiled
def play_coups(lookup: Lookup, shoe: Shoe, game: GameState, tally: Tally, rounds: int) -> None:
    now, state = game.round, shoe.state
    for number in range(rounds):
        shoes.start_round(shoe)
        band = shoes.count_band(shoe, 0, 0) if game.counts else 0
        now["bet"], now["net"] = lookup.bets.amount[place_bets(lookup, game, band)], 0
        if state["dealt"] == 0 and len(lookup.burnt_after):
            shoes.turn_up_and_burn(shoe, lookup.burnt_after[shoe.cards[0]])
        state["dealt"] += _read(lookup, shoe, LENGTH)
        settle_hand(game, lookup.pays, _read(lookup, shoe, MAIN_WAGER), now["bet"], 0)
        for side_bet in range(len(game.side_nets)):
            game.side_nets[side_bet] = 0
            if game.side_placed[side_bet]:
                verdict = _read(lookup, shoe, SIDE_BETS + side_bet)
                stake = lookup.bets.side_stake[side_bet]
                game.side_nets[side_bet] = net_of(lookup.pays, verdict, stake, 0)
        end_round(lookup, game, tally, state["shuffles"], band, number)


@inlined
def _read(lookup: Lookup, shoe: Shoe, number: int) -> int:
    reader = lookup.readers[number]
    state = reader["start"]
    for index in range(reader["cards"]):
        kind = reader["kind_of"][shoes.card_of_round(shoe, index)]
        state = lookup.after[np.uint32(state + kind)]
    return int(state)
