"""Numbering the judge's states and verdicts, so that they can index arrays."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Generic, TypeVar

from cardrules._judging.facts import count_cap, suits_matter
from cardrules._judging.judge import DealerState, HandState
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import CARDS, SUITS

T = TypeVar("T", bound=Hashable)
S = TypeVar("S", HandState, DealerState)

MAX_STATES = 30_000


class TooLargeForKernel(Exception):
    """The job cannot be put into arrays. The message says why, for the report."""


class Numbering(Generic[T]):
    """Numbers things as they are met. A loop over ``items`` also sees those met during it."""

    def __init__(self, first: Iterable[T] = (), most: int | None = None) -> None:
        self.items, self._most = list(first), most or MAX_STATES
        self._numbers = {item: number for number, item in enumerate(self.items)}

    def __contains__(self, item: T) -> bool:
        return item in self._numbers

    def __getitem__(self, item: T) -> int:
        """The number of something that has been met."""
        return self._numbers[item]

    def __call__(self, item: T) -> int:
        if item not in self._numbers:
            if len(self.items) == self._most:
                raise TooLargeForKernel(f"the rules tell more than {self._most:,} hands apart")
            self._numbers[item] = len(self.items)
            self.items.append(item)
        return self._numbers[item]


def representatives(codes: Iterable[int], suits_matter: bool) -> dict[int, int]:
    """Map each card to one that has the same effect."""
    return {
        code: code if suits_matter or code >= len(CARDS) else code - code % len(SUITS)
        for code in codes
    }


def next_states(state: S) -> dict[int, S]:
    """The state that each card of the deck leads to."""
    judge = state.judge
    alike = representatives(judge.deck.distinct, suits_matter(judge.rules, state.facts))
    following = {code: trimmed(state.after[code]) for code in set(alike.values())}
    return {code: following[other] for code, other in alike.items()}


def trimmed(state: S) -> S:
    """Keep the states finite where cards subtract. Any hand from the shoe plays on as before.

    No total falls below ``lowest_total``, so a way of counting that would bust even from there is
    dropped, and a state below it, which the shoe cannot deal, is raised to it.
    """
    judge, score = state.judge, state.facts.score
    if not score.all_extras:
        return state
    lowest, target = lowest_total(judge.rules), judge.rules.target
    usable = score.all_extras & ((2 << target - lowest) - 1)
    score = score._replace(hard=max(score.hard, lowest), all_extras=usable).plus((0,), target)
    facts = state.facts._replace(score=score)
    return judge.hand_states[facts] if isinstance(state, HandState) else judge.dealer_states[facts]


@lru_cache(maxsize=32)
def lowest_total(rules: TableRules) -> int:
    """What a hand counts if it gets every card that subtracts, or as many as it may hold."""
    return sum(_low_cards(rules))


def longest_hand(rules: TableRules) -> int:
    """A bound on the cards in one hand."""
    return rules.max_hand_cards or len(_low_cards(rules)) - lowest_total(rules) + rules.target + 1


def _low_cards(rules: TableRules) -> list[int]:
    """The points of the cards that add nothing or less, as many as fit in a hand, lowest first."""
    decks = rules.decks or rules.max_hand_cards or 1
    held = ((rules.points_of(each.card)[0], each.copies * decks) for each in rules.custom_cards)
    low = [points for points, copies in held if points <= 0 for _ in range(copies)]
    return sorted(low)[: rules.max_hand_cards]


def is_being_dealt(hand: HandState) -> bool:
    """Whether the hand is owed a card by the deal, a split or a double."""
    facts, rules = hand.facts, hand.judge.rules
    due = (2 if facts.split else rules.cards_dealt) + facts.doubles
    return facts.card_count < due and facts.card_count < count_cap(rules)


def draws(dealer: DealerState) -> bool:
    """Whether the dealer draws, or has yet to be dealt a hole card."""
    return dealer.draws or dealer.facts.card_count < dealer.judge.dealer_cards_dealt
