"""A batch of rounds on the engine, for any strategy and any rules."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property

from cardrules import Table, View, deal, new_table, play, view_of
from cardrules._judging.deck import deck_of
from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import CODES, Card, cards_of
from cardrules._values.errors import IllegalAction
from cardrules._values.wording import quoted
from cardrules.analysis._chart import Chart
from cardrules.simulation import _ledger as ledger
from cardrules.simulation._counting import (
    TRUE_COUNTS,
    Counting,
    charts_by_count,
    true_count,
    whole_tags,
)
from cardrules.simulation._job import Batch, Job


def play_on_engine(job: Job, batch: Batch) -> ledger.Tally:
    tally = ledger.new_tally(len(job.side_bets), batch.traced)
    shoes, unit = 0, ledger.engine_unit(job)
    for number, (table, place, shuffled) in enumerate(engine_rounds(job, batch)):
        shoes += shuffled
        net = _post_round(job, tally, table, shoes, place, unit)
        if number < batch.traced:
            tally.trail[number] = net
    return ledger.close(tally)


def engine_rounds(job: Job, batch: Batch) -> Iterator[tuple[Table, int, bool]]:
    """Each finished round, its true count's place, and whether it began with a shuffle."""
    player = _Player(job)
    bets = [job.bets(amount) for amount in job.opening_bets()]
    table = new_table(job.rules, seed=batch.key)
    for _ in range(batch.rounds):
        shuffled = table.shoe.shuffle_due
        place = player.place_before_deal(None if shuffled else table)
        table = deal(table, bets[place])
        while table.turn:
            table = player.act(table, view_of(table, table.turn.player))
        yield table, place, shuffled


class _Player:
    """The strategy and the count, which both see views and nothing else."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.tags, self.denominator = whole_tags(job.counting or Counting(tags={}))

    @cached_property
    def _fresh_place(self) -> int:
        return self._place(Counter(cards_of(deck_of(self.job.rules).cards)))

    def place_before_deal(self, table: Table | None) -> int:
        if table is None or self.job.counting is None:
            return self._fresh_place
        return self._place(view_of(table).unseen)

    def _place(self, unseen: Mapping[Card, int]) -> int:
        tags = sum(self.tags[CODES[card]] * copies for card, copies in unseen.items())
        deck_size = len(self.job.rules.ranks)
        return TRUE_COUNTS.index(
            true_count(tags, sum(unseen.values()), deck_size, self.denominator)
        )

    def act(self, table: Table, view: View) -> Table:
        answer = self._answer(view)
        try:
            return play(table, answer)
        except IllegalAction as error:
            said = quoted(str(answer) if isinstance(answer, str) else answer)
            raise IllegalAction(
                error.code,
                f"the strategy answered {said}, which is not a legal action: {error}\n{view}",
            ) from None

    def _answer(self, view: View) -> Action:
        strategy, counting = self.job.strategy, self.job.counting
        if counting and view.turn:
            if view.turn.kind is TurnKind.INSURANCE and counting.insure_from is not None:
                insures = TRUE_COUNTS[self._place(view.unseen)] >= counting.insure_from
                return Action.INSURE if insures else Action.DECLINE
            if counting.deviations and isinstance(strategy, Chart):
                strategy = charts_by_count(strategy, counting)[self._place(view.unseen)]
        return strategy(view)


def _post_round(
    job: Job, tally: ledger.Tally, table: Table, shoe: int, place: int, unit: float = 1
) -> float:
    """Enter the round in its accounts, and return its net result."""
    nets = dict.fromkeys([MAIN, *job.side_bets], 0.0)
    for result in table.results:
        nets[MAIN if result.wager == INSURANCE else result.wager] += float(result.net) / unit
        if result.wager == MAIN:
            tally.outcomes[ledger.OUTCOMES.index(result.outcome)] += 1
    staked = float(table.boxes[0].bet.amount * job.boxes) / unit
    ledger.post(tally.accounts[ledger.MAIN], shoe, staked, nets[MAIN])
    if job.counting:
        ledger.post(tally.accounts[ledger.FIRST_COUNT + place], shoe, staked, nets[MAIN])
    for index, (name, amount) in enumerate(job.side_bets.items(), ledger.FIRST_SIDE_BET):
        side_staked = float(amount * job.boxes) / unit
        ledger.post(tally.accounts[index], shoe, side_staked, nets[name])
        staked += side_staked
    net = sum(nets.values())
    if job.side_bets:
        ledger.post(tally.accounts[ledger.OVERALL], shoe, staked, net)
    return net * unit
