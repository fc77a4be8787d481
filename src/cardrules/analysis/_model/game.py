"""One set of rules as numbers: the judge's answers about each hand, with its stake."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import compress
from typing import NamedTuple

from cardrules._judging.allowed_actions import Situation, has_room_to_split
from cardrules._judging.dealer import Ending
from cardrules._judging.facts import all_classes
from cardrules._judging.judge import HandState, Memo, judge_of
from cardrules._judging.stakes import matching_stake, net_result, under_cap
from cardrules._judging.verdicts import SPARED, Verdict, caps_losses
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules._values.money import Money
from cardrules.analysis._model.arrays import Counts
from cardrules.analysis._model.dealer import Endings
from cardrules.analysis._model.groups import Groups
from cardrules.analysis._model.least_total import least_total
from cardrules.analysis._model.limits import shoe_too_short, unsupported
from cardrules.analysis._model.support import check_cards_add, check_supported


class StakeInBets(NamedTuple):
    """What rides on a hand, in opening bets."""

    real: Money = 1
    free: Money = 0
    allowance: Money = 1
    """The most that a dealer's natural takes from this hand, where the rules cap that."""
    double: Money | None = None
    """What a double adds, or 0 if it matches the stake. By default it is the most allowed."""

    def matched(self, *, free: bool) -> "StakeInBets":
        """Return the stake that a double or a split adds to this one."""
        own, given = matching_stake(self.real, self.free, free)
        return StakeInBets(real=own, free=given, allowance=0, double=self.double)


class StakedHand(NamedTuple):
    """A *state*: all that decides a hand's options and results, apart from the shoe."""

    hand: HandState
    stake: StakeInBets = StakeInBets()

    def after(self, code: int) -> "StakedHand":
        return StakedHand(self.hand.after[code], self.stake)

    def doubled(self) -> "StakedHand":
        """Return the state after doubling, before the card comes."""
        hand, stake = self
        size = hand.judge.rules.max_double_bets if stake.double is None else stake.double
        is_free = Action.DOUBLE in hand.free_actions
        added = StakeInBets(real=size) if size else stake.matched(free=is_free)
        real, free = stake.real + added.real, stake.free + added.free
        return StakedHand(hand.doubled, stake._replace(real=real, free=free))

    def surrendered(self) -> "StakedHand":
        return StakedHand(self.hand.surrendered, self.stake)


class Game:
    """What every analysis of one set of rules shares. Get one from ``game_of``.

    ``extra_cards`` are custom cards that an effect or a stacked shoe has brought into play.
    """

    def __init__(
        self,
        rules: TableRules,
        extra_cards: frozenset[int] = frozenset(),
        altered_dealer: bool = False,
    ) -> None:
        check_supported(rules)
        check_cards_add(rules, extra_cards)
        self.rules = rules
        self.judge = judge_of(rules)
        self.groups = Groups(self.judge, extra_cards)
        self.endings = Endings(self.judge, self.groups, altered_dealer)
        self.caps_losses = any(caps_losses(rules, ending) for ending in self.endings.all)
        on_first_card = [each for each in all_classes(rules) if each.first == 1]
        if rules.dealer_up_cards == 2 and any(
            each.dealer_too and each in rules.ranking for each in on_first_card
        ):
            cause = "the analyser does not support a dealer's class with first=1 and two up cards"
            raise unsupported("unsupported_field", cause)
        self.order_matters = bool(
            on_first_card or rules.cards_dealt == 1 or rules.max_raise or rules.switch_second_cards
        )
        """It says whether it matters which of a box's cards came first."""
        self.settled: Memo[StakedHand, list[tuple[Verdict, Money]]] = Memo(
            lambda state: [_settlement(state, dealer) for dealer in self.endings.all]
        )
        """It gives a finished hand's verdict and net result, by the dealer's ending."""
        self.results: Memo[StakedHand, list[float]] = Memo(
            lambda state: [float(net) for _, net in self.settled[state]]
        )
        self.naturals = [ending for ending in self.endings.all if ending.natural]
        examples = [self.groups.example[value] for value in self.groups.values]
        lone_cards = [self.judge.empty_hand.after[code].facts for code in examples]
        self.points = [least_total(rules, card) for card in lone_cards]
        """The least that a card of each value counts."""
        self._highest_card = examples[self.points.index(max(self.points))]

    def after(self, state: StakedHand, drawn: Iterable[int]) -> StakedHand:
        """Return the state after one card of each of these groups."""
        return reduce(StakedHand.after, (self.groups.example[group] for group in drawn), state)

    def check_can_deal(self, cards: Counts) -> None:
        needed = self.rules.cards_dealt + self.judge.dealer_cards_dealt
        if self.groups.taken and self.groups.size(cards) < needed:
            raise shoe_too_short()

    def opening_actions(self, state: StakedHand, ace_up: bool) -> tuple[Action, ...]:
        return state.hand.actions[Situation(has_room_to_split(self.rules, 1), ace_up)]

    def against_natural(self, state: StakedHand) -> float:
        """Return the best that a finished hand can do against a dealer's natural."""
        return max(compress(self.results[state], self.endings.natural))

    def bust(self, state: StakedHand) -> StakedHand:
        """Return the state after drawing until the hand busts."""
        while not state.hand.bust:
            state = state.after(self._highest_card)
        return state


def _settlement(state: StakedHand, dealer: Ending) -> tuple[Verdict, Money]:
    hand, (real, free, allowance, _) = state
    verdict = hand.certain[dealer.natural] or hand.against[dealer]
    if verdict.capped:
        verdict, real, _ = under_cap(verdict, SPARED, real, allowance)
    return verdict, net_result(real, free, verdict.per_real, verdict.per_free, chip=0)


game_of = lru_cache(maxsize=16)(Game)
