"""What follows from some conditions, in a form in which two sets of them can be compared."""

from collections import Counter
from math import inf
from typing import NamedTuple

from cardrules._rules.conditions import Conditions, colour_of, is_straight
from cardrules._rules.hand_class import NATURAL
from cardrules._rules.scoring import total_of
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import RANKS, SUITS, Card, Rank, Suit

_YES_OR_NO = "same_rank", "same_suit", "same_colour", "straight", "soft", "natural"


class Span(NamedTuple):
    least: float = -inf
    most: float = inf

    def narrowed(self, least: float | None = None, most: float | None = None) -> "Span":
        return Span(
            self.least if least is None else max(self.least, least),
            self.most if most is None else min(self.most, most),
        )

    def is_within(self, other: "Span") -> bool:
        return other.least <= self.least and self.most <= other.most


class Implied(NamedTuple):
    """What is true of any cards that meet some conditions, the conditions themselves included."""

    card_count: Span
    total: Span
    lowest_total: Span
    ranks: frozenset[Rank]
    """Every card has one of these ranks, and one of the ``suits``."""
    suits: frozenset[Suit]
    held: Counter[Rank | Card]
    answers: frozenset[tuple[str, bool]]

    def implies(self, other: "Implied") -> bool:
        """True only if these cards always meet the other conditions. It may miss that they do."""
        return (
            self.answers >= other.answers
            and self.total.is_within(other.total)
            and self.lowest_total.is_within(other.lowest_total)
            and self.card_count.is_within(other.card_count)
            and self.ranks <= other.ranks
            and self.suits <= other.suits
            and all(self.held[each] >= count for each, count in other.held.items())
        )

    @property
    def is_impossible(self) -> bool:
        spans = self.card_count, self.total, self.lowest_total
        is_crossed = any(span.least > span.most for span in spans)
        return is_crossed or len(dict(self.answers)) < len(self.answers)


def implied(rules: TableRules, wanted: Conditions, count: Span) -> Implied:
    """``count`` is how many cards there are to look at."""
    count = count.narrowed(*wanted.card_counts)
    answers = {(name, getattr(wanted, name)) for name in _YES_OR_NO}
    ranks = frozenset(wanted.ranks or wanted.only_ranks or RANKS)
    suits = frozenset(
        suit
        for suit in SUITS
        if wanted.suit in (None, "same", suit) and wanted.colour in (None, colour_of(suit))
    )
    if wanted.suit:
        answers.add(("same_suit", True))
    if wanted.suit or wanted.same_suit or wanted.colour:
        answers.add(("same_colour", True))
    if wanted.same_colour is False:
        answers.add(("same_suit", False))
    if wanted.ranks or len(ranks) == 1:
        answers.add(("same_rank", len(ranks) == 1))
    if wanted.ranks:
        answers.add(("straight", is_straight(wanted.ranks)))
    if wanted.natural:
        count = count.narrowed(2, 2)
    if NATURAL not in rules.ranking or count.least > 2:
        answers.add(("natural", False))
    total, lowest_total = _totals(rules, wanted)
    return Implied(
        card_count=count,
        total=total,
        lowest_total=lowest_total,
        ranks=ranks,
        suits=suits,
        held=_held(wanted),
        answers=frozenset(answer for answer in answers if answer[1] is not None),
    )


def _totals(rules: TableRules, wanted: Conditions) -> tuple[Span, Span]:
    """The total as in a hand, and with every card at its lowest."""
    asked = Span().narrowed(wanted.total, wanted.total).narrowed(wanted.min_total, wanted.max_total)
    total, lowest = (Span(), asked) if wanted.aces_low else (asked, Span())
    if wanted.ranks and not rules.custom_cards:
        score = total_of(rules, wanted.ranks)
        total = total.narrowed(score.total, score.total)
        lowest = lowest.narrowed(score.hard, score.hard)
    if wanted.natural:
        total = total.narrowed(rules.target, rules.target)
    if wanted.bust or total.least > rules.target:
        lowest = lowest.narrowed(least=max(total.least, rules.target + 1))
    # A card counts its higher value only where that does not bust the hand.
    total = total.narrowed(lowest.least, max(lowest.most, rules.target))
    if wanted.bust is False:
        total = total.narrowed(most=rules.target)
    return total, lowest.narrowed(most=total.most)


def names_of(card: Rank | Card) -> set[Rank | Card]:
    """All that a condition may ask for this card by: itself, its face and its rank."""
    return {card, Card(card.rank, card.suit), card.rank} if isinstance(card, Card) else {card}


def _held(wanted: Conditions) -> Counter[Rank | Card]:
    held = Counter(name for each in wanted.contains or () for name in names_of(each))
    held |= Counter(wanted.ranks or ())
    return held
