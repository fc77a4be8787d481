"""Searching the hands that a box or the dealer can draw, one of each kind.

Two hands are of one kind if they can count the same totals, have the same length as far as any
rule counts cards, and have come equally far toward each class or pay line. There are few kinds,
so a search can visit them all, and finds a hand whenever there is one. Custom cards can make
kinds without number, so with them it gives up in the end.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple, TypeAlias

from cardrules import Action, Card, TableRules
from cardrules.testing._referee.scoring import (
    Conditions,
    counts_as_an_ace,
    each_card_fits,
    fills,
    kind_of,
    likenesses,
    meets,
    points_of,
    shoe_of,
    stackable_cards,
    totals_of,
)

_MOST_HANDS_WITH_CUSTOM_CARDS = 20_000


class Pattern(NamedTuple):
    """Conditions on a hand, or on just its first ``size`` cards and then any ``up_card``."""

    wanted: Conditions
    size: int | None = None
    up_card: Sequence[Card] = ()


class DrawnHand(NamedTuple):
    """A hand's cards, and the action that drew each one after the deal."""

    cards: tuple[Card, ...] = ()
    actions: tuple[Action, ...] = ()


DrawOptions: TypeAlias = Callable[[DrawnHand], Iterable[Action | None]]
"""The actions by which a hand may get another card. ``None`` means that it is just dealt."""


class CardPool:
    """The cards to choose from: those of a real shoe, or any number of each."""

    def __init__(self, rules: TableRules, *, real: bool) -> None:
        self.rules = rules
        self._limited = real and rules.decks is not None
        self._shoe = shoe_of(rules)
        self._by_kind: dict[Hashable, list[Card]] = {}
        cards = self._shoe if real else dict.fromkeys(stackable_cards(rules))
        for card in sorted(cards, key=lambda card: -points_of(rules, card)[0]):
            self._by_kind.setdefault(kind_of(rules, card), []).append(card)
        self.hands_left = _MOST_HANDS_WITH_CUSTOM_CARDS if rules.custom_cards else inf
        """How many more hands a search may look at."""

    def cards(self, used: Sequence[Card], *, every_suit: bool = False) -> list[Card]:
        """List the cards that may come next, highest first, each in its least used suit."""
        taken, ranks_taken = Counter(used), {card.rank for card in used}
        cards: list[Card] = []
        for suited in self._by_kind.values():
            left = suited
            if suited[0].rank in ranks_taken:
                left = [c for c in suited if not self._limited or taken[c] < self._shoe[c]]
                left.sort(key=taken.__getitem__)
            cards += left if every_suit else left[:1]
        return cards


def hands(
    pool: CardPool,
    draw_options: DrawOptions,
    patterns: Sequence[Pattern],
    *,
    toward: Sequence[Pattern] = (),
    first_card: Card | None = None,
    used: Sequence[Card] = (),
    extra_key: Callable[[Sequence[Card]], Hashable] = lambda cards: None,
) -> Iterator[DrawnHand]:
    """One hand of each kind that could yet match ``toward``, from cards that are not ``used``."""
    rules = pool.rules
    counted = [rules.double_max_cards, *rules.ace_points, rules.max_hand_cards]
    counted += [n for it, size, _ in patterns for n in (it.min_cards, it.max_cards, it.first, size)]
    aces_vary = bool(rules.ace_points or rules.two_aces_total)  # So a card can lower the total.
    long_enough = max(2, *(count or 0 for count in counted)) + 1
    adding_nothing = {it.card for it in rules.custom_cards if points_of(rules, it.card)[0] <= 0}
    tops = [it.total or it.max_total for it, size, _ in toward if not (size or it.first)]
    highest = None if aces_vary or adding_nothing else min(filter(None, tops), default=None)
    seen: set[Hashable] = set()

    def grow(hand: DrawnHand, matching: Sequence[Pattern]) -> Iterator[DrawnHand]:
        if pool.hands_left <= 0 or not (actions := list(draw_options(hand))):
            return
        if adding_nothing and sum(card in adding_nothing for card in hand.cards) > long_enough:
            return
        every_suit = any(
            it.asks_about_suits and len(hand.cards) < (it.first or size or inf)
            for it, size, _ in matching
        )
        choices = pool.cards([*used, *hand.cards], every_suit=every_suit)
        for card in [first_card] if first_card and not hand.cards else choices:
            pool.hands_left -= 1
            cards = (*hand.cards, card)
            now = totals_of(rules, cards)
            if min(now) > (highest or inf) or not all(_progress(rules, p, cards) for p in toward):
                continue
            progress = [(p, state) for p in matching if (state := _progress(rules, p, cards))]
            length = min(len(cards), long_enough)
            aces = aces_vary and sum(counts_as_an_ace(rules, card) for card in cards)
            kind = now, length, aces, extra_key(cards), *((id(p), state) for p, state in progress)
            for action in actions:
                longer = DrawnHand(cards, (*hand.actions, action) if action else hand.actions)
                barred = not rules.double_after_hit and Action.HIT in longer.actions
                if (key := (kind, longer.actions.count(Action.DOUBLE), barred)) not in seen:
                    seen.add(key)
                    yield longer
                    yield from grow(longer, [p for p, _ in progress])

    return grow(
        DrawnHand(), [p for p in patterns if p.size or p.wanted.first or p.wanted.asks_about_faces]
    )


def _progress(rules: TableRules, pattern: Pattern, cards: Sequence[Card]) -> tuple[Hashable, ...]:
    """Summarise how far these cards match the pattern. It is empty if they can never match."""
    wanted, size, up_card = pattern
    if len(cards) >= min(size or inf, wanted.first or inf):
        looked_at = [*cards[:size], *up_card]
        cases = (True,) if wanted.natural is None else (True, False)
        met = tuple(meets(rules, wanted, looked_at, may_be_natural) for may_be_natural in cases)
        return met if any(met) else ()
    if len(cards) > (wanted.max_cards or inf) or not all(each_card_fits(wanted, c) for c in cards):
        return ()
    ranks = sorted(card.rank for card in cards)
    progress: list[Hashable] = ["so far"]
    if wanted.ranks:
        if any(ranks.count(rank) > wanted.ranks.count(rank) for rank in ranks):
            return ()
        progress += ranks
    if wanted.straight is not None:
        if (repeats := len(set(ranks)) < len(ranks)) and wanted.straight:
            return ()
        progress.append(repeats or tuple(ranks))
    for same, found in likenesses(wanted, cards):
        if same and len(found) > 1:
            return ()
        progress.append(len(found) > 1 or found)
    needs = wanted.contains or ()
    return *progress, *(min(sum(fills(c, need) for c in cards), len(needs)) for need in needs)
