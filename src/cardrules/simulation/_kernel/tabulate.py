"""Building the lookup tables, by asking the judge and the strategy all that a run can meet."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from cardrules._judging.allowed_actions import Situation, asks_early_surrender, has_room_to_split
from cardrules._judging.dealer import Ending, Showing
from cardrules._judging.judge import DealerState, HandState, Judge, Memo, judge_of
from cardrules._values.action import Action
from cardrules.analysis._chart import Chart
from cardrules.analysis._model.support import unsupported_fields
from cardrules.simulation._counts.bands import band_starts
from cardrules.simulation._counts.deviations import charts_by_band
from cardrules.simulation._kernel import lookup
from cardrules.simulation._kernel import tabulate_wagers as wagers
from cardrules.simulation._kernel.game_state import MAX_NOTED
from cardrules.simulation._kernel.lookup import ROW, VOID, VOID_HAND, Array
from cardrules.simulation._kernel.support import KERNEL_FIELDS
from cardrules.simulation._kernel.tabulate_side_bets import side_bets_of
from cardrules.simulation._runs.job import Job
from cardrules.simulation._strategy import numbering
from cardrules.simulation._strategy.default_strategy import InfiniteDeckStrategy
from cardrules.simulation._strategy.infinite_deck import ACTIONS
from cardrules.simulation._strategy.numbering import Numbering, S, TooLargeForKernel
from cardrules.simulation._strategy.playbook import Agent, ChartPlaybook, Playbook

_MOVES: dict[Action, int] = {action: getattr(lookup, action.name) for action in ACTIONS}
_NO_ROW = np.full(ROW, VOID_HAND, np.uint16)


class _Column(NamedTuple):
    showing: Showing
    up_codes: bytes
    """One set of face-up cards that stands for the rest."""

    def record(self) -> tuple[bool, ...]:
        return tuple(getattr(self.showing, name) for name in lookup.COLUMN.names or ())


@lru_cache(maxsize=8)
def tabulate(job: Job, asks: bool = False) -> lookup.Lookup:
    """The job as arrays. Raises ``TooLargeForKernel`` if they cannot hold it.

    With ``asks``, an agent takes the strategy's place.
    """
    rules, strategy = job.rules, job.strategy
    if field := next(unsupported_fields(rules, KERNEL_FIELDS), None):
        raise TooLargeForKernel(f"the kernel does not support {field}")
    if (asks or job.side_bets) and numbering.longest_hand(rules) > MAX_NOTED:
        raise TooLargeForKernel(f"a hand could have more than {MAX_NOTED:,} cards")
    # That strategy knows only its own judge's hands, and it can outlast the cache of judges.
    judge = strategy.judge if isinstance(strategy, InfiniteDeckStrategy) else judge_of(rules)
    verdicts, unit = wagers.first_verdicts(rules), wagers.stake_unit(job)
    playbooks = Numbering[Playbook]()
    chart_at = [playbooks(each) for each in ([Agent()] if asks else _playbooks_by_band(job))]
    playbook = playbooks.items[0]  # They differ only in how a hand is played.
    columns, column_of_cards = _columns(judge, playbook)
    side_bets = side_bets_of(job, verdicts)
    dealers, dealer_table, dealer_after = _dealers(judge)
    walk = _HandWalk(judge, playbooks.items, columns, job.bankroll is not None)
    hands = walk.records(verdicts)
    against = walk.against(dealers, verdicts)
    pays = wagers.pays_of(job, verdicts.items, unit)
    switches = rules.switch_second_cards
    plays = lookup.Plays(
        move=np.ascontiguousarray(np.moveaxis(np.array(walk.moves, np.uint8), 0, -1)),
        surrenders_early=np.ascontiguousarray(np.array(walk.surrenders).T),
        redraws=walk.by_column(playbook.redraws, lambda hand: hand.may_redraw, bool),
        switch_values=walk.by_column(playbook.switch_value, lambda _: switches, float),
        raises=_raises(judge, playbook),
        chart_at=np.array(chart_at, np.uint16),
        insure_from=job.insurance_band(),
        deviates=len(playbooks.items) > 1,
    )
    room = [has_room_to_split(rules, hands) for hands in range(rules.max_hands + 1)]
    return lookup.Lookup(
        hands=hands,
        dealers=dealer_table,
        hand_after=np.column_stack([walk.after.get(n, _NO_ROW) for n in range(len(hands))]),
        dealer_after=dealer_after,
        against=against,
        columns=np.array([column.record() for column in columns], lookup.COLUMN),
        column_of=column_of_cards,
        plays=plays,
        bets=wagers.bets_of(job, unit, pays),
        side_bets=side_bets,
        pays=pays,
        room_to_split=np.array(room, np.uint8),
        dealer_cards_dealt=judge.dealer_cards_dealt,
        dealer_up_cards=rules.dealer_up_cards,
        early_surrender=bool(plays.surrenders_early.any()),
        face_down=rules.face_down and (asks or _hiding_matters(job)),
    )


def _playbooks_by_band(job: Job) -> list[Playbook]:
    if isinstance(job.strategy, InfiniteDeckStrategy):
        return [job.strategy] * len(band_starts(job.counting))
    assert isinstance(job.strategy, Chart)
    return [ChartPlaybook(chart, job.rules) for chart in charts_by_band(job.strategy, job.counting)]


def _hiding_matters(job: Job) -> bool:
    """Face-down cards matter only to a counter, to another box, or where there is no hole card."""
    return job.counting is not None or job.boxes > 1 or job.rules.hole_card == "none"


def _raises(judge: Judge, playbook: Playbook) -> Array:
    table, shown = np.zeros((ROW, ROW), bool), min(judge.rules.dealer_up_cards, 1)
    if judge.rules.max_raise:
        answers: Memo[tuple[HandState, bytes], bool] = Memo(lambda seen: playbook.raises(*seen))
        for own, dealers in product(judge.deck.distinct, repeat=2):
            table[own, dealers] = answers[judge.empty_hand.after[own], bytes([dealers])[:shown]]
    return table


def _is_unplayed(hand: HandState) -> bool:
    facts = hand.facts
    played = facts.split or facts.doubles or facts.surrendered
    return facts.card_count == hand.judge.rules.cards_dealt and not played


def _columns(judge: Judge, playbook: Playbook) -> tuple[list[_Column], Array]:
    numbers = Numbering[tuple[Showing, Hashable]]()
    columns: dict[int, _Column] = {}
    of_cards = np.zeros((ROW, ROW), np.uint16)
    for cards in product(judge.deck.distinct, repeat=judge.rules.dealer_up_cards):
        up_codes = bytes(cards)
        showing = judge.showing[up_codes]
        of_cards[cards] = number = numbers((showing, playbook.column(up_codes)))
        columns.setdefault(number, _Column(showing, up_codes))
    return list(columns.values()), of_cards


def _dealers(judge: Judge) -> tuple[list[DealerState | None], Array, Array]:
    """The dealer's states, their records, and what each card leads to."""
    numbers = Numbering[DealerState | None]([None, judge.empty_dealer])
    states = numbers.items
    after = [_row(numbers, it) if it and numbering.draws(it) else _NO_ROW for it in states]
    table = np.zeros(len(states), lookup.DEALER)
    for answer in ("draws", "natural"):
        table[answer] = [state is not None and getattr(state, answer) for state in states]
    return states, table, np.column_stack(after)


def _move(playbook: Playbook, hand: HandState, column: _Column, legal: tuple[Action, ...]) -> int:
    if isinstance(playbook, Agent):
        return sum(1 << _MOVES[action] for action in legal)
    return _MOVES[playbook.choose(hand, column.up_codes, legal)]


def _row(numbers: Numbering[S | None], state: S) -> Array:
    """By card, the number of the state that it leads to."""
    row, following = _NO_ROW.copy(), numbering.next_states(state)
    row[list(following)] = [numbers(each) for each in following.values()]
    return row


class _HandWalk:
    """Every hand that the playbooks can reach, and what they do with it."""

    def __init__(
        self, judge: Judge, playbooks: list[Playbook], columns: list[_Column], has_bankroll: bool
    ) -> None:
        self.has_bankroll = has_bankroll
        self.judge, self.playbooks, self.columns = judge, playbooks, columns
        altered = [judge.empty_altered_hand] if judge.offers_new_cards else []
        starts = [None, judge.empty_hand, judge.empty_split_hand, *altered]
        self.numbers = Numbering[HandState | None](starts)
        self.after: dict[int, Array] = {}
        self.doubled: dict[int, int] = {}
        self.surrendered: dict[int, int] = {}
        self.moves: list[list[list[list[int]]]] = []
        self.surrenders: list[list[bool]] = []
        for number, hand in enumerate(self.numbers.items):
            self.moves.append([[self._moves(hand, c, book) for c in columns] for book in playbooks])
            self.surrenders.append([self._surrenders(hand, column) for column in columns])
            if hand:
                self._follow(number, hand)

    def _moves(self, hand: HandState | None, column: _Column, playbook: Playbook) -> list[int]:
        """By the hand's choices: without room to split and with it, and then without a double."""
        if hand is None or hand.ended or numbering.is_being_dealt(hand):
            return [lookup.ENDED] * (4 if self.has_bankroll else 2)
        options = [hand.actions[Situation(room, column.showing.ace_up)] for room in (False, True)]
        moves = {
            legal: _move(playbook, hand, column, legal)
            for legal in set(options) - {(Action.STAND,)}
        }
        made = [moves.get(legal, lookup.NO_CHOICE) for legal in options]
        for legal, move in list(zip(options, made, strict=True)) if self.has_bankroll else ():
            covered = tuple(action for action in legal if action is not Action.DOUBLE)
            again = move == lookup.DOUBLE
            made.append(_move(playbook, hand, column, covered) if again else move)
        return made

    def _surrenders(self, hand: HandState | None, column: _Column) -> bool:
        rules, showing = self.judge.rules, column.showing
        return (
            hand is not None
            and _is_unplayed(hand)
            and not hand.facts.altered
            and asks_early_surrender(
                rules, hand.facts, ace_up=showing.ace_up, peek_due=showing.peek_due
            )
            and self.playbooks[0].surrenders_early(hand, column.up_codes)
        )

    def _possible_moves(self, number: int) -> set[int]:
        moves = {move for chart in self.moves[number] for column in chart for move in column}
        if not isinstance(self.playbooks[0], Agent):
            return moves
        chosen = {move for move in _MOVES.values() for legal in moves if legal >> move & 1}
        return chosen | (moves & {lookup.ENDED, lookup.NO_CHOICE})

    def _follow(self, number: int, hand: HandState) -> None:
        moves = self._possible_moves(number)
        if numbering.is_being_dealt(hand) or lookup.HIT in moves:
            self._deal_to(hand)
        if lookup.DOUBLE in moves:
            self.doubled[number] = self.numbers(hand.doubled)
            self._deal_to(hand.doubled)
        if lookup.SURRENDER in moves or any(self.surrenders[number]):
            self.surrendered[number] = self.numbers(hand.surrendered)

    def _deal_to(self, hand: HandState) -> None:
        self.after[self.numbers(hand)] = _row(self.numbers, hand)

    def by_column(
        self,
        answer: Callable[[HandState, bytes], float],
        is_asked: Callable[[HandState], bool],
        kind: type,
    ) -> Array:
        """Tabulate the answer to an offer, by ``[column, hand]``."""
        table: Array = np.zeros((len(self.columns), len(self.numbers.items)), kind)
        for number, hand in enumerate(self.numbers.items):
            if hand and _is_unplayed(hand) and is_asked(hand):
                table[:, number] = [answer(hand, column.up_codes) for column in self.columns]
        return table

    def records(self, verdicts: wagers.Verdicts) -> Array:
        records = [
            (
                self.doubled.get(number, VOID_HAND),
                self.surrendered.get(number, VOID_HAND),
                [verdicts(hand.certain[possible]) if hand else VOID for possible in (False, True)],
                hand is not None and Action.DOUBLE in hand.free_actions,
                hand is not None and Action.SPLIT in hand.free_actions,
                hand is not None and hand.ended,
                hand is not None and hand.natural,
            )
            for number, hand in enumerate(self.numbers.items)
        ]
        return np.array(records, lookup.HAND)

    def against(self, dealers: list[DealerState | None], verdicts: wagers.Verdicts) -> Array:
        table = np.full((len(self.numbers.items), len(dealers)), VOID, np.uint16)
        last = [n for n, dealer in enumerate(dealers) if dealer and not dealer.draws]
        endings = Numbering[Ending]()
        ending_of = np.array([endings(it.ending) for it in dealers if it and not it.draws])
        for number, hand in enumerate(self.numbers.items):
            if hand is None:
                continue
            # A natural can cut any hand short. Only one that stops undecided meets the others.
            waits = min(self._possible_moves(number)) <= lookup.STAND and not hand.certain[False]
            met = [verdicts(hand.against[e]) if waits or e.natural else VOID for e in endings.items]
            table[number, last] = np.take(met, ending_of)
        return table
