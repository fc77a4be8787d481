"""Numbering the judge's states and verdicts, so that they can index arrays."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from cardrules._judging.facts import count_cap, suits_matter
from cardrules._judging.judge import DealerState, HandState
from cardrules._values.cards import CARDS, SUITS

T = TypeVar("T", bound=Hashable)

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


def representatives(state: HandState | DealerState) -> dict[int, int]:
    """Map each card to one that has the same effect on the state. Only a pattern looks at suits."""
    suited = suits_matter(state.judge.rules, state.facts)
    return {
        code: code if suited or code >= len(CARDS) else code - code % len(SUITS)
        for code in state.judge.deck.distinct
    }


def is_being_dealt(hand: HandState) -> bool:
    """Whether the hand is owed a card by the deal, a split or a double."""
    facts, rules = hand.facts, hand.judge.rules
    due = (2 if facts.split else rules.cards_dealt) + facts.doubles
    return facts.card_count < due and facts.card_count < count_cap(rules)


def draws(dealer: DealerState) -> bool:
    """Whether the dealer draws, or has yet to be dealt a hole card."""
    return dealer.draws or dealer.facts.card_count < dealer.judge.dealer_cards_dealt
