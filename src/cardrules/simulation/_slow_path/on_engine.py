"""A batch of rounds on the engine."""

from collections.abc import Iterator
from random import Random

from attrs import evolve

from cardrules import Bet, Host, Table, View, deal, new_table, options, play, view_of
from cardrules._judging.cover import most_collected
from cardrules._judging.judge import Memo
from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._values.action import Action, TurnKind
from cardrules._values.errors import IllegalAction
from cardrules._values.money import Money
from cardrules._values.wording import quoted
from cardrules.analysis._chart import Chart
from cardrules.events import ActionTaken
from cardrules.simulation._counts.bands import whole_count_at
from cardrules.simulation._counts.deviations import charts_by_band
from cardrules.simulation._runs.betting import Batch
from cardrules.simulation._runs.job import Job
from cardrules.simulation._slow_path.bettor import Bettor, Stakes
from cardrules.simulation._slow_path.books import CardCounter, Round
from cardrules.simulation._slow_path.hosting import FeeUnpaid, new_host, react_within


def engine_rounds(job: Job, batch: Batch) -> Iterator[Round]:
    if job.host is None:
        yield from _rounds_at_one_table(job, batch.key, batch.rounds, None)
        return
    # Each life has a table of its own, so that no life depends on another.
    length = job.session_rounds or batch.rounds
    for life in range(batch.rounds // length):
        key = b"%b %d" % (batch.key, life)
        host = new_host(job.host, Random(b"host " + key))
        yield from _rounds_at_one_table(job, key, length, host)


def _rounds_at_one_table(job: Job, key: bytes, rounds: int, host: Host | None) -> Iterator[Round]:
    bettor, whole_counts = Bettor(job), whole_count_at(job.counting)
    player = _Player(job, bettor)
    bets: Memo[Stakes, list[Bet]] = Memo(
        lambda it: job.bets(it.bet, it.side_bets, "stranger" if it.sits_out else "player")
    )
    table = new_table(job.rules, seed=key)
    for _ in range(rounds):
        shuffled = table.shoe.shuffle_due
        band = player.band_before_deal(table)
        stakes = bettor.stakes_at(band)
        try:
            if not bettor.is_out:
                table = _play_round(table, bets[stakes], player, host)
        except FeeUnpaid:
            bettor.is_out = True
            stakes = bettor.stakes_at(band)
        results = () if stakes.sits_out else table.results
        nets: dict[str, Money] = {}
        for result in results:
            wager = MAIN if result.wager == INSURANCE else result.wager
            nets[wager] = nets.get(wager, 0) + result.net
        end = bettor.settle(nets)
        yield Round(table, shuffled, whole_counts[band], stakes, results, nets, end, host)


def _play_round(before: Table, bets: list[Bet], player: "_Player", host: Host | None) -> Table:
    table = deal(before, bets)
    while True:
        if host is not None:
            table = react_within(player.bettor, host, table, before)
        if not table.turn:
            return table
        table = player.act(table, view_of(table, table.turn.player))


class _Player:
    """The strategy and the count, which both see views and nothing else."""

    def __init__(self, job: Job, bettor: Bettor) -> None:
        self.job, self.bettor = job, bettor
        self._counter = CardCounter(job)

    def band_before_deal(self, table: Table) -> int:
        if self.job.counting is None or table.shoe.shuffle_due:
            return self._counter.fresh_band
        return self._counter.band(view_of(table).unseen)

    def act(self, table: Table, view: View) -> Table:
        """With a bankroll, the strategy is offered only the actions that it covers."""
        if self.bettor.available is None:
            return self._play(table, view)
        insures = view.turn and view.turn.kind is TurnKind.INSURANCE
        loss_multiple = 1 if insures else most_collected(view.rules)
        costs = {option.action: option.cost * loss_multiple for option in options(view)}
        covered = tuple(a for a in view.legal_actions if self.bettor.covers(costs[a]))
        view = evolve(view, legal_actions=covered)
        table = self._play(table, view)
        action = next(e.action for e in table.last_events if isinstance(e, ActionTaken))
        if action not in covered:
            raise IllegalAction(
                "insufficient_funds",
                f"the strategy answered {quoted(str(action))}, which the bankroll does not cover: "
                f"choose from view.legal_actions\n{view}",
            )
        self.bettor.spend(costs[action])
        return table

    def _play(self, table: Table, view: View) -> Table:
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
                wanted = self._counter.band(view.unseen) >= self.job.insurance_band()
                covered = Action.INSURE in view.legal_actions
                return Action.INSURE if wanted and covered else Action.DECLINE
            if counting.deviations and isinstance(strategy, Chart):
                strategy = charts_by_band(strategy, counting)[self._counter.band(view.unseen)]
        return strategy(view)
