"""Adds up the points of a hand."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from cardrules._values.cards import Card, Rank
from cardrules._values.wording import points_in_words

if TYPE_CHECKING:
    from cardrules._rules.table_rules import TableRules


class RunningTotal(NamedTuple):
    """A total in which a card with several values counts high while that does not bust."""

    hard: int = 0
    extras: int = 1
    """Bit n is set if counting some cards high adds n to ``hard`` without busting."""
    all_extras: int = 0
    """The same, busts included, since a negative card may undo one. It is 0 without such cards."""

    @property
    def total(self) -> int:
        return self.hard + self.extras.bit_length() - 1

    @property
    def soft(self) -> bool:
        return self.extras > 1

    def plus(self, points: tuple[int, ...], target: int) -> RunningTotal:
        hard = self.hard + points[0]
        extras = before = self.all_extras or self.extras
        for higher in points[1:]:
            extras |= before << (higher - points[0])
        room = max(target - hard, 0)
        return RunningTotal(hard, extras & ((2 << room) - 1), self.all_extras and extras)


def no_cards(rules: TableRules) -> RunningTotal:
    subtracts = any(each.points and each.points[0] < 0 for each in rules.custom_cards)
    return RunningTotal(all_extras=int(subtracts))


def score_of(points: Iterable[tuple[int, ...]], target: int) -> RunningTotal:
    score = RunningTotal()
    for card_points in points:
        score = score.plus(card_points, target)
    return score


def total_of(rules: TableRules, cards: Sequence[Card | Rank]) -> RunningTotal:
    """What a whole hand counts."""
    score, aces = no_cards(rules), 0
    for card in cards:
        if counts_as_ace(rules, card):
            aces += 1
        else:
            score = score.plus(points_of(rules, card), rules.target)
    return with_aces(rules, score, aces, len(cards))


def points_of(rules: TableRules, card: Card | Rank) -> tuple[int, ...]:
    return _own_points(rules, card) or rules.points[card.rank if isinstance(card, Card) else card]


def counts_as_ace(rules: TableRules, card: Card | Rank) -> bool:
    rank = card.rank if isinstance(card, Card) else card
    return rank is Rank.ACE and not _own_points(rules, card)


def _own_points(rules: TableRules, card: Card | Rank) -> tuple[int, ...] | None:
    if isinstance(card, Card) and card.label is not None:
        return next((each.points for each in rules.custom_cards if each.card == card), None)
    return None


def with_aces(rules: TableRules, others: RunningTotal, aces: int, cards: int) -> RunningTotal:
    """What a hand of so many cards counts, from the total of those that are not aces."""
    if aces == cards == 2 and rules.two_aces_total:
        return others._replace(hard=rules.two_aces_total)
    for _ in range(aces):
        others = others.plus(points_in_hand(rules, Rank.ACE, cards), rules.target)
    return others


def points_in_hand(rules: TableRules, card: Card | Rank, cards: int) -> tuple[int, ...]:
    """What a card counts in a hand of so many cards."""
    reached = [count for count in rules.ace_points if count <= cards]
    if reached and counts_as_ace(rules, card):
        return rules.ace_points[reached[-1]]
    return points_of(rules, card)


def cards_until_aces_settle(rules: TableRules) -> int:
    """The number of cards from which one more changes nothing that the earlier ones count."""
    return max([*rules.ace_points, 3 if rules.two_aces_total else 0])


@lru_cache(maxsize=32)
def possible_hands(points: frozenset[tuple[int, ...]], target: int) -> frozenset[tuple[int, int]]:
    """Each (number of cards, total) that such cards can make without busting."""
    # For each hard total, its scores and a bit set of the numbers of cards that make them.
    by_hard: list[dict[RunningTotal, int]] = [{RunningTotal(): 1}, *({} for _ in range(target))]
    counts_by_total = [0] * (target + 1)
    for scores in by_hard:
        for score, counts in scores.items():
            counts_by_total[score.total] |= counts
            for card in points:
                if (after := score.plus(card, target)).hard <= target:
                    reached = by_hard[after.hard]
                    reached[after] = reached.get(after, 0) | counts << 1
    return frozenset(
        (count, total)
        for total, counts in enumerate(counts_by_total)
        for count in range(counts.bit_length())
        if counts >> count & 1
    )


def card_values(rules: TableRules) -> set[int]:
    """Every value that one of the rules' cards can have, apart from ``ace_points``."""
    cards: list[Card | Rank] = [*set(rules.ranks), *(each.card for each in rules.custom_cards)]
    return {value for card in cards for value in points_of(rules, card)}


def two_cards_make_target(rules: TableRules) -> bool:
    values = card_values(rules)
    return any(rules.target - value in values for value in values)


def cards_in_a_deck(rules: TableRules) -> int:
    return len(rules.ranks) + sum(each.copies for each in rules.custom_cards)


def total_in_words(rules: TableRules, total: int) -> str:
    return points_in_words(total, rules.half_points)
