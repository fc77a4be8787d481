"""Searching the hands that a box or the dealer can draw, one of each kind.

Two hands are of one kind if they can count the same totals, have the same length as far as any
rule counts cards, and have come equally far toward each class or pay line. There are few kinds,
so a search can visit them all, and finds a hand whenever there is one.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from cardrules import Action, Card, HandClass, PayLine, Rank, TableRules
from cardrules.testing._reading import shoe_of, totals_of

Pattern: TypeAlias = HandClass | PayLine


class Drawn(NamedTuple):
    """A hand's cards, and the action that drew each one after the deal."""

    cards: tuple[Card, ...] = ()
    actions: tuple[Action, ...] = ()


Ways: TypeAlias = Callable[[Drawn], Iterable[Action | None]]
"""How a hand may get another card. ``None`` stands for one that is dealt unasked."""


class Stock:
    """The cards to choose from: those of a real shoe, or any number of each."""

    def __init__(self, rules: TableRules, *, real: bool) -> None:
        self.rules = rules
        self._limited = real and rules.decks is not None
        self._shoe = shoe_of(rules)
        self._by_rank: dict[Rank, list[Card]] = {}
        for card in sorted(self._shoe, key=lambda card: -rules.points[card.rank][0]):
            self._by_rank.setdefault(card.rank, []).append(card)

    def cards(self, used: Sequence[Card], *, every_suit: bool = False) -> list[Card]:
        """What may come next, the highest first. Of each rank, the suit that is least used."""
        taken, ranks_taken = Counter(used), {card.rank for card in used}
        cards: list[Card] = []
        for rank, suited in self._by_rank.items():
            left = suited
            if rank in ranks_taken:
                left = [c for c in suited if not self._limited or taken[c] < self._shoe[c]]
                left.sort(key=taken.__getitem__)
            cards += left if every_suit else left[:1]
        return cards


def hands(
    stock: Stock,
    ways: Ways,
    patterns: Sequence[Pattern],
    *,
    toward: Pattern | None = None,
    used: Sequence[Card] = (),
    apart_by: Callable[[Sequence[Card]], Hashable] = lambda cards: None,
) -> Iterator[Drawn]:
    """One hand of each kind that could yet match ``toward``, from cards that are not ``used``."""
    rules = stock.rules
    counted = [rules.double_max_cards, *(n for p in patterns for n in (p.min_cards, p.max_cards))]
    counted += rules.ace_points
    aces_vary = bool(rules.ace_points or rules.two_aces_total)  # So a card can lower the total.
    long_enough = max(2, *(count or 0 for count in counted)) + 1
    highest = toward.total if toward and not aces_vary else None
    seen: set[Hashable] = set()

    def grow(hand: Drawn, alive: Sequence[Pattern]) -> Iterator[Drawn]:
        if not (actions := list(ways(hand))):
            return
        every_suit = any(p.suit or (isinstance(p, PayLine) and p.same_colour) for p in alive)
        for card in stock.cards([*used, *hand.cards], every_suit=every_suit):
            cards = (*hand.cards, card)
            now = totals_of(rules, cards)
            if (highest and min(now) > highest) or (toward and not _progress(toward, cards)):
                continue
            marks = [(p, mark) for p in alive if (mark := _progress(p, cards))]
            length = min(len(cards), long_enough)
            aces = aces_vary and sum(card.rank is Rank.ACE for card in cards)
            kind = now, length, aces, apart_by(cards), *((id(p), mark) for p, mark in marks)
            for action in actions:
                longer = Drawn(cards, (*hand.actions, action) if action else hand.actions)
                barred = not rules.double_after_hit and Action.HIT in longer.actions
                if (key := (kind, longer.actions.count(Action.DOUBLE), barred)) not in seen:
                    seen.add(key)
                    yield longer
                    yield from grow(longer, [p for p, _ in marks])

    return grow(Drawn(), [p for p in patterns if _looks_at_faces(p)])


def _looks_at_faces(pattern: Pattern) -> bool:
    of_a_line = isinstance(pattern, PayLine) and (
        pattern.same_rank or pattern.same_colour or pattern.straight
    )
    of_a_class = isinstance(pattern, HandClass) and pattern.only_ranks
    return bool(pattern.ranks or pattern.suit or of_a_line or of_a_class)


def _progress(pattern: Pattern, cards: Sequence[Card]) -> tuple[Hashable, ...]:
    """All that the pattern needs to remember of these cards; nothing if they have broken it."""
    if len(cards) > (pattern.max_cards or len(cards)):
        return ()
    first, ranks = cards[0], [card.rank for card in cards]
    if isinstance(pattern, HandClass) and not set(ranks) <= set(pattern.only_ranks or ranks):
        return ()
    marks: list[Hashable] = [True]
    if pattern.ranks:
        if any(ranks.count(rank) > pattern.ranks.count(rank) for rank in ranks):
            return ()
        marks += sorted(ranks)
    if pattern.suit:
        suit = first.suit if pattern.suit == "same" else pattern.suit
        if any(card.suit != suit for card in cards):
            return ()
        marks.append(suit)
    if isinstance(pattern, PayLine):
        if pattern.same_rank:
            if len(set(ranks)) > 1:
                return ()
            marks.append(first.rank)
        if pattern.same_colour:
            if any(card.suit.is_red != first.suit.is_red for card in cards):
                return ()
            marks.append(first.suit.is_red)
        if pattern.straight:
            if len(set(ranks)) < len(ranks):
                return ()
            marks += sorted(ranks)
    return tuple(marks)
