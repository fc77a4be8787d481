"""A batch of rounds on the engine."""

from collections import Counter
from collections.abc import Iterator, Mapping
from copy import deepcopy
from random import Random
from typing import NamedTuple

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from cardrules import Bet, Host, Result, Table, View, deal, new_table, options, play, view_of
from cardrules._judging.cover import most_collected
from cardrules._judging.deck import deck_of
from cardrules._judging.judge import Memo
from cardrules._rules.side_bet import INSURANCE, MAIN
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import Card
from cardrules._values.errors import IllegalAction
from cardrules._values.money import Money
from cardrules._values.wording import quoted
from cardrules.analysis._chart import Chart
from cardrules.events import ActionTaken
from cardrules.simulation._counts.bands import band_of, scale_of, whole_count_at
from cardrules.simulation._counts.deviations import charts_by_band
from cardrules.simulation._runs import ledger
from cardrules.simulation._runs.job import MAX_ROUNDS, Batch, Job
from cardrules.simulation._slow_path.bettor import Bettor, SessionEnd, Stakes
from cardrules.simulation._slow_path.hosting import FeeUnpaid, new_host, react_within


class Round(NamedTuple):
    table: Table
    """The table once the round is over."""
    shuffled: bool
    whole_count: int
    """The count before the deal, as a number of whole counts above the lowest."""
    stakes: Stakes
    results: tuple[Result, ...]
    """Empty if the round was sat out."""
    nets: Mapping[str, Money]
    """By wager or payment, with any insurance in the main wager."""
    session_end: SessionEnd | None
    host: Host | None


def play_on_engine(job: Job, batch: Batch) -> ledger.Totals:
    [totals] = running_totals(job, batch, every=batch.rounds)
    return totals


def running_totals(job: Job, batch: Batch, every: int) -> Iterator[ledger.Totals]:
    """The totals so far, after every so many rounds and after the last."""
    tally = ledger.new_tally(job, batch.traced)
    books = EngineLedger(job, tally)
    for number, played in enumerate(engine_rounds(job, batch), 1):
        net = books.post(played)
        if number <= batch.traced:
            tally.round_nets[number - 1] = net
        if number % every == 0 or number == batch.rounds:
            yield books.totals()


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
        self.scale = scale_of(job.rules, job.counting)
        deck = deck_of(job.rules)
        self.tags = dict(zip(deck.faces, self.scale.tags.tolist(), strict=True))
        self._fresh_band = self._band(Counter(deck.cards_of(deck.cards)))

    def band_before_deal(self, table: Table) -> int:
        if self.job.counting is None or table.shoe.shuffle_due:
            return self._fresh_band
        return self._band(view_of(table).unseen)

    def _band(self, unseen: Mapping[Card, int]) -> int:
        tags = sum(self.tags[card] * copies for card, copies in unseen.items())
        return band_of(self.scale, tags, sum(unseen.values()))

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
                wanted = self._band(view.unseen) >= self.job.insurance_band()
                covered = Action.INSURE in view.legal_actions
                return Action.INSURE if wanted and covered else Action.DECLINE
            if counting.deviations and isinstance(strategy, Chart):
                strategy = charts_by_band(strategy, counting)[self._band(view.unseen)]
        return strategy(view)


class EngineLedger:
    """A batch's tally, kept in plain Python until it is asked for."""

    def __init__(self, job: Job, tally: ledger.Tally) -> None:
        self._job, self._tally, self._unit = job, tally, ledger.engine_unit(job)
        self._accounts = [dict.fromkeys(ledger.ACCOUNT.names or (), 0.0) for _ in tally.accounts]
        self._outcomes = dict.fromkeys(ledger.OUTCOMES, 0)
        self._wagers = tuple(enumerate([MAIN, *job.side_bets]))
        self._shoe = self._rounds = 0
        self._host: str | None = None
        self._payments: dict[str, NDArray[np.float64]] = {}
        self._paid_in_life: dict[str, tuple[float, float]] = {}
        """By name: the sum of the rounds' payments, and of their squares."""

    def post(self, played: Round) -> float:
        """Enter the round in its accounts, and return its net result."""
        job, accounts, unit, stakes = self._job, self._accounts, self._unit, played.stakes
        if played.host is None:
            self._shoe += played.shuffled
        elif self._rounds % (job.session_rounds or MAX_ROUNDS) == 0:
            self._payments, self._paid_in_life = self._payments_so_far(), {}
            self._shoe, self._host = self._shoe + 1, type(played.host).__name__
        shoe, self._rounds = self._shoe, self._rounds + 1
        if end := played.session_end:
            sessions = [ledger.SESSIONS, ledger.RUINED, ledger.AHEAD]
            self._tally.totals[sessions] += 1, end.ruined, end.ahead
        if stakes.sits_out:
            self._tally.totals[ledger.SAT_OUT] += 1
            return 0
        for result in played.results:
            self._outcomes[result.outcome] += result.wager == MAIN
        row = ledger.account_at(played.whole_count, len(job.side_bets)) if job.counting else 0
        all_staked = all_net = 0.0
        for wager, name in self._wagers:
            if name in played.nets:
                amount = stakes.side_bets[name] if wager else stakes.bet
                staked, net = float(amount * job.boxes) / unit, float(played.nets[name]) / unit
                ledger.post_wager(accounts, wager, row, shoe, staked, net)
                all_staked, all_net = all_staked + staked, all_net + net
        for name in played.nets if played.host is not None else ():
            if name != MAIN and name not in job.side_bets:
                net = float(played.nets[name]) / unit
                paid, squares = self._paid_in_life.get(name, (0, 0))
                self._paid_in_life[name] = paid + net, squares + net * net
                all_net += net
        if job.side_bets or played.host is not None:
            ledger.post(accounts[ledger.OVERALL], shoe, all_staked, all_net)
        return all_net * unit

    def tally(self) -> ledger.Tally:
        self._tally.accounts[:] = [tuple(account.values()) for account in self._accounts]
        self._tally.outcomes[:] = [*self._outcomes.values()]
        return self._tally

    def totals(self) -> ledger.Totals:
        tally = self.tally()
        tally = ledger.close(deepcopy(tally._replace(round_nets=tally.round_nets[: self._rounds])))
        return ledger.Totals(tally, self._host, self._payments_so_far())

    def _payments_so_far(self) -> dict[str, NDArray[np.float64]]:
        staked, payments = self._accounts[ledger.MAIN]["shoe_staked"], dict(self._payments)
        for name, (net, squares) in self._paid_in_life.items():
            sums = np.array([squares, net, staked * net, net * net])
            payments[name] = payments.get(name, 0) + sums
        return payments
