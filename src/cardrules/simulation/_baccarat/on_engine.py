"""A batch of coups on the engine."""

from collections.abc import Iterator

from cardrules._baccarat.calls import deal, new_table, record_of, view_of
from cardrules._seats.players import DEFAULT_PLAYER
from cardrules.simulation._baccarat.job import BaccaratJob
from cardrules.simulation._counts.bands import whole_count_at
from cardrules.simulation._runs.betting import Batch
from cardrules.simulation._slow_path.bettor import Bettor
from cardrules.simulation._slow_path.books import CardCounter, Round


def engine_rounds(job: BaccaratJob, batch: Batch) -> Iterator[Round]:
    bettor, counter, whole_counts = Bettor(job), CardCounter(job), whole_count_at(job.counting)
    table = new_table(job.rules, seed=batch.key)
    for _ in range(batch.rounds):
        band = counter.band(view_of(table).unseen) if job.counting else 0
        stakes = bettor.stakes_at(band)
        bets = {} if stakes.sits_out else {job.main_wager: stakes.bet, **stakes.side_bets}
        table = deal(table, {DEFAULT_PLAYER: bets})
        nets = {result.wager: result.net for result in table.results}
        yield Round(
            table=table,
            shuffled=record_of(table).shuffled,
            whole_count=whole_counts[band],
            stakes=stakes,
            results=table.results,
            nets=nets,
            session_end=bettor.settle(nets),
        )
