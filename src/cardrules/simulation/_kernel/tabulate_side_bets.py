"""Building the state machines that match side bets' lines, one card at a time."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from cardrules._judging.facts import count_of
from cardrules._judging.judge import DealerState, Memo, judge_of
from cardrules._judging.matching import Pattern, count_fits, is_met, pattern_after, pattern_of
from cardrules._judging.side_bets import needs_dealer_hand, verdict_of_lines
from cardrules._rules.conditions import Conditions
from cardrules._rules.side_bet import CARDS_LOOKED_AT, PayLine, SideBet, conditions_in, groups_of
from cardrules._rules.table_rules import TableRules
from cardrules.simulation._kernel import lookup
from cardrules.simulation._kernel.lookup import ROW, Array, SideBets
from cardrules.simulation._kernel.tabulate_wagers import Verdicts
from cardrules.simulation._runs.job import Job
from cardrules.simulation._strategy.numbering import (
    Numbering,
    TooLargeForKernel,
    representatives,
    trimmed,
)

_MAX_LINES = 62
_MAX_STATES = 5_000
"""For one group of one bet. It is low so that a bet with too many goes to the engine quickly."""
_ALL_LINES = -1


def side_bets_of(job: Job, verdicts: Verdicts) -> SideBets:
    bets = job.placed_side_bets()
    if (most := max((len(bet.lines) for bet in bets), default=0)) > _MAX_LINES:
        raise TooLargeForKernel(f"a side bet has more than {_MAX_LINES} lines")
    start = np.zeros((len(bets), len(CARDS_LOOKED_AT), 2), np.uint32)
    after, lines = [np.zeros((1, ROW), np.uint32)], [_ALL_LINES]
    if_natural = np.full((len(bets), 2), _ALL_LINES, np.int64)
    verdict = np.zeros((len(bets), most + 1, most + 1), np.uint16)
    for index, bet in enumerate(bets):
        for group in sorted(groups_of(bet)):
            machine = _machine(job.rules, bet, group)
            start[index, getattr(lookup, group.upper())] = machine.start + len(lines)
            after.append(machine.after + len(lines))
            lines += machine.lines
        ranked = _best_first(bet)
        for bit, line in enumerate(ranked):
            if line.dealer_natural is not None:
                if_natural[index, int(not line.dealer_natural)] &= ~(1 << bit)
        for (row, one), (column, other) in product(enumerate([*ranked, None]), repeat=2):
            paid = [one, other] if bet.looks_at == "each_with_up_card" else [one]
            verdict[index, row, column] = verdicts(verdict_of_lines(paid))
    return SideBets(
        needs_dealer=np.array([needs_dealer_hand(bet) for bet in bets], bool),
        depends_on_play=np.array([bet.depends_on_play for bet in bets], bool),
        start=start,
        after=np.concatenate(after),
        lines=np.array(lines, np.int64),
        lines_if_natural=if_natural,
        verdict=verdict,
    )


def _best_first(bet: SideBet) -> list[PayLine]:
    return sorted(dict.fromkeys(bet.lines), key=lambda line: -line.pays)


class _Machine(NamedTuple):
    start: Array  # By may_be_natural.
    after: Array
    lines: list[int]


class _Read(NamedTuple):
    """What matters of the cards so far."""

    may_be_natural: bool
    counted: DealerState
    cards: int
    patterns: tuple[Pattern | None, ...]
    """What each set of conditions still asks, or ``None`` if it has failed."""


@lru_cache(maxsize=32)
def _machine(rules: TableRules, bet: SideBet, group: str) -> _Machine:
    reader = _Reader(rules, bet, group)
    states = Numbering[_Read | int](most=_MAX_STATES)
    start = [states(reader.start(may_be_natural)) for may_be_natural in (False, True)]
    after = []
    for number, state in enumerate(states.items):
        row = np.full(ROW, number)
        if isinstance(state, _Read):
            alike = representatives(reader.judge.deck.distinct, reader.suits_matter(state))
            known = {code: states(reader.after(state, code)) for code in sorted({*alike.values()})}
            row[list(alike)] = [known[code] for code in alike.values()]
        after.append(row)
    lines = [reader.lines(it) if isinstance(it, _Read) else it for it in states.items]
    return _Machine(np.array(start), np.array(after, np.uint32), lines)


class _Reader:
    """Reads one group's cards for one bet. Once no card can matter, a state is just its lines."""

    def __init__(self, rules: TableRules, bet: SideBet, group: str) -> None:
        self.judge, self._most = judge_of(rules), CARDS_LOOKED_AT[group][1]
        asked = [(line, wanted) for line, on, wanted in conditions_in(bet) if on == group]
        self._bits = [1 << _best_first(bet).index(line) for line, _ in asked]
        self._wanted = wanted = [conditions for _, conditions in asked]
        self._suited = [each.asks_about_suits for each in wanted]
        limits = (n or 0 for each in wanted for n in (each.min_cards, each.max_cards, each.first))
        self._card_cap = max(self._most or 2, *limits) + 1
        self._counts = self._most is None or any(
            each.asks_for_a_total or {each.soft, each.bust, each.natural} != {None}
            for each in wanted
        )
        self._pattern_after: Memo[tuple[Pattern, int], Pattern | None] = Memo(
            lambda key: pattern_after(key[0], self.judge.deck.faces[key[1]])
        )

    def start(self, may_be_natural: bool) -> _Read:
        matters = self._most is None and any(each.natural is not None for each in self._wanted)
        counter = self.judge.dealer_states[self.judge.empty_dealer.facts._replace(patterns=())]
        return _Read(may_be_natural or not matters, counter, 0, (*map(pattern_of, self._wanted),))

    def suits_matter(self, read: _Read) -> bool:
        return any(map(all, zip(read.patterns, self._suited, strict=True)))

    def after(self, read: _Read, code: int) -> _Read | int:
        patterns = zip(self._wanted, read.patterns, strict=True)
        read = _Read(
            may_be_natural=read.may_be_natural,
            counted=trimmed(read.counted.after[code]) if self._counts else read.counted,
            cards=min(read.cards + 1, self._card_cap),
            patterns=tuple([self._step(read, wanted, left, code) for wanted, left in patterns]),
        )
        is_full = read.counted.facts.card_count == self.judge.rules.max_hand_cards
        is_over = read.cards > 1 and (read.counted.bust or is_full)
        is_last = read.cards == self._most if self._most else is_over
        return self.lines(read) if is_last or set(read.patterns) == {None} else read

    def lines(self, read: _Read) -> int:
        lines = _ALL_LINES
        for bit, wanted, left in zip(self._bits, self._wanted, read.patterns, strict=True):
            if not self._holds(read, wanted, left):
                lines &= ~bit
        return lines

    def _step(
        self, read: _Read, wanted: Conditions, left: Pattern | None, code: int
    ) -> Pattern | None:
        if wanted.first and read.cards >= wanted.first:
            return () if self._holds(read, wanted, left) else None
        if left is None or read.cards == wanted.max_cards:
            return None
        return self._pattern_after[left, code]

    def _holds(self, read: _Read, wanted: Conditions, left: Pattern | None) -> bool:
        if left is None or not is_met(left):
            return False
        if wanted.first and read.cards > wanted.first:
            return True
        count = count_of(self.judge.rules, read.counted.facts)
        natural = count.natural and read.may_be_natural
        return count_fits(wanted, count._replace(cards=read.cards, natural=natural))
