"""The referee's scoring of cards: totals, conditions and hand classes.

It works on whole hands in the plainest way, where the engine works on cached facts.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from cardrules import (
    NATURAL,
    Action,
    Also,
    Card,
    HandClass,
    PayLine,
    Rank,
    TableRules,
    TurnKind,
)
from cardrules.baccarat import CoupLine

Cards = Sequence[Card]
Conditions: TypeAlias = HandClass | PayLine | CoupLine | Also

_ACE_LOW_TO_ACE_HIGH = [*Rank, Rank.ACE]


def standard_cards(ranks: Sequence[Rank]) -> list[Card]:
    """A deck of these ranks. The copies of a rank take the suits in turn."""
    # `parse` gives the same object as the table holds, which is quick to compare.
    return [
        Card.parse(rank + "SHDC"[copy % 4]) for rank in Rank for copy in range(ranks.count(rank))
    ]


@lru_cache(maxsize=16)
def deck_of(rules: TableRules) -> list[Card]:
    """One deck, with the custom cards last."""
    custom = [custom.card for custom in rules.custom_cards for _ in range(custom.copies)]
    return standard_cards(rules.ranks) + custom


def stackable_cards(rules: TableRules) -> list[Card]:
    """One deck, and the custom cards that are never shuffled in."""
    return deck_of(rules) + [custom.card for custom in rules.custom_cards if not custom.copies]


@lru_cache(maxsize=16)
def highest_card(rules: TableRules) -> Card:
    """The card with the most points. Dealing it again and again ends any hand."""
    return max(reversed(deck_of(rules)), key=lambda card: min(points_of(rules, card)))


@lru_cache(maxsize=16)
def _own_points(rules: TableRules) -> dict[Card, tuple[int, ...]]:
    return {custom.card: custom.points for custom in rules.custom_cards if custom.points}


def points_of(rules: TableRules, card: Card) -> tuple[int, ...]:
    return (_own_points(rules).get(card) if card.label else None) or rules.points[card.rank]


def counts_as_an_ace(rules: TableRules, card: Card) -> bool:
    return card.rank is Rank.ACE and card not in _own_points(rules)


def kind_of(rules: TableRules, card: Card) -> tuple[Rank, tuple[int, ...] | None]:
    """A key that is equal for cards that differ only in suit or label."""
    return card.rank, _own_points(rules).get(card)


@lru_cache(maxsize=16)
def one_of_each_kind(rules: TableRules) -> list[Card]:
    return list({kind_of(rules, card): card for card in stackable_cards(rules)}.values())


@lru_cache(maxsize=16)
def shoe_of(rules: TableRules) -> Counter[Card]:
    """The full shoe, or one deck of an infinite one."""
    return Counter(deck_of(rules) * (rules.decks or 1))


def totals_of(rules: TableRules, cards: Cards) -> frozenset[int]:
    """Each total that the cards can count without busting, or else only the lowest."""
    if rules.two_aces_total and len(cards) == 2 and all(counts_as_an_ace(rules, c) for c in cards):
        return frozenset([rules.two_aces_total])
    own, usual = _points_in_a_hand(rules, len(cards))
    points = [(own.get(card) if card.label else None) or usual[card.rank] for card in cards]
    return _sums(tuple(points), rules.target)


@lru_cache(maxsize=256)
def _points_in_a_hand(
    rules: TableRules, size: int
) -> tuple[dict[Card, tuple[int, ...]], dict[Rank, tuple[int, ...]]]:
    """The custom cards' own points, and those of each rank in a hand of this many cards."""
    usual = dict(rules.points)
    if sizes := [least for least in rules.ace_points if least <= size]:
        usual[Rank.ACE] = rules.ace_points[max(sizes)]
    return _own_points(rules), usual


@lru_cache(maxsize=4096)
def _sums(points: tuple[tuple[int, ...], ...], target: int) -> frozenset[int]:
    totals = {0}
    for values in points:
        totals = {total + value for total in totals for value in values}
    return frozenset([total for total in totals if total <= target] or [min(totals)])


def total_of(rules: TableRules, cards: Cards) -> int:
    return max(totals_of(rules, cards))


def is_soft(rules: TableRules, cards: Cards) -> bool:
    return len(totals_of(rules, cards)) > 1


def is_bust(rules: TableRules, cards: Cards) -> bool:
    return total_of(rules, cards) > rules.target


def is_bust_or_full(rules: TableRules, cards: Cards) -> bool:
    return is_bust(rules, cards) or len(cards) >= (rules.max_hand_cards or len(cards) + 1)


def meets_minimum(total: int, least: int) -> bool:
    """Whether the total reaches a minimum. A minimum of 0 is none, and lets a negative one pass."""
    return not least or total >= least


def is_natural(rules: TableRules, cards: Cards) -> bool:
    return len(cards) == 2 and total_of(rules, cards) == rules.target and NATURAL in rules.ranking


def could_be_natural(rules: TableRules, face_up: Cards) -> bool:
    """Whether a dealer who shows this card, or no card, may have a natural."""
    return NATURAL in rules.ranking and (not face_up or _starts_a_natural(rules, face_up[0]))


@lru_cache(maxsize=256)
def _starts_a_natural(rules: TableRules, card: Card) -> bool:
    return any(is_natural(rules, [card, other]) for other in one_of_each_kind(rules))


def is_only_a_natural(rules: TableRules, entry: HandClass) -> bool:
    """Whether a dealer without a natural is known not to be in this class."""
    other_aces = any(card.rank is Rank.ACE for card in _own_points(rules))
    return entry == NATURAL or (_is_a_kind_of_natural(rules, entry) and not other_aces)


def _is_a_kind_of_natural(rules: TableRules, entry: HandClass) -> bool:
    two_aces = entry.ranks == (Rank.ACE, Rank.ACE) and rules.two_aces_total == rules.target
    return entry == NATURAL or (two_aces and {entry, NATURAL} <= {*rules.ranking})


def dealers_fewest_cards(rules: TableRules) -> int:
    return rules.cards_dealt if rules.hole_card == "none" else 2


def classes_of(
    rules: TableRules,
    among: Sequence[HandClass],
    cards: Cards,
    *,
    split: bool = False,
    doubled: bool = False,
    altered: bool = False,
) -> list[HandClass]:
    """The classes that a hand is in, in the order given."""
    if not among or len(cards) < 2 or (total := total_of(rules, cards)) > rules.target:
        return []
    may_be_natural = not altered and (rules.natural_after_split or not split)
    return [
        entry
        for entry in among
        if (entry.name != NATURAL.name or (total == rules.target and may_be_natural))
        and meets(rules, entry, cards, may_be_natural)
        and (entry.after_split or not split)
        and (entry.after_double or not doubled)
        and not (altered and is_natural(rules, cards) and _is_a_kind_of_natural(rules, entry))
    ]


def dealer_classes(rules: TableRules, cards: Cards, altered: bool = False) -> list[HandClass]:
    among = [entry for entry in rules.ranking if entry.dealer_too]
    return classes_of(rules, among, cards, altered=altered)


def dealer_hand_is_over(rules: TableRules, cards: Cards, altered: bool = False) -> bool:
    classes = dealer_classes(rules, cards, altered)
    return is_bust_or_full(rules, cards) or any(entry.ends_hand for entry in classes)


def multiple_collected(rules: TableRules, dealer: Cards, altered: bool) -> int:
    """How many times a hand that loses to these cards pays its stake."""
    return next((multiple_of(rules, entry) for entry in dealer_classes(rules, dealer, altered)), 1)


def multiple_of(rules: TableRules, entry: HandClass) -> int:
    return rules.natural_collects if entry == NATURAL else entry.collects


def dealer_must_draw(rules: TableRules, cards: Cards, altered: bool = False) -> bool:
    if dealer_hand_is_over(rules, cards, altered):
        return False
    total = total_of(rules, cards)
    if total == rules.dealer_stands_on:
        return rules.dealer_hits_soft_17 and is_soft(rules, cards)
    return total < rules.dealer_stands_on


def ratio_of(rules: TableRules, entry: HandClass) -> Fraction:
    return rules.natural_pays if entry == NATURAL else entry.pays


def tie_goes_to(rules: TableRules, *, two_naturals: bool) -> str:
    return (rules.natural_ties if two_naturals else None) or rules.ties


def takes_an_amount(rules: TableRules, kind: TurnKind, action: Action) -> bool:
    if action is Action.DOUBLE:
        return rules.double_for_less or rules.max_double_bets is not None
    return action is Action.INSURE or (action is Action.ACCEPT and kind is TurnKind.RAISE)


def are_a_pair(rules: TableRules, first: Card, second: Card) -> bool:
    same_points = points_of(rules, first) == points_of(rules, second)
    return same_points and (rules.split_on == "value" or first.rank is second.rank)


def splits_free(rules: TableRules, card: Card) -> bool:
    return any(are_a_pair(rules, card, Card(rank, card.suit)) for rank in rules.free_split_on)


def meets(rules: TableRules, wanted: Conditions, cards: Cards, may_be_natural: bool = True) -> bool:
    """Whether the cards meet every condition that is set."""
    if len(cards) < (wanted.first or 0):
        return False
    cards = cards[: wanted.first]
    return (
        fits(wanted, cards, (min if wanted.aces_low else max)(totals_of(rules, cards)))
        and (wanted.soft is None or wanted.soft == is_soft(rules, cards))
        and (wanted.bust is None or wanted.bust == is_bust(rules, cards))
        and (
            wanted.natural is None
            or wanted.natural == (may_be_natural and is_natural(rules, cards))
        )
    )


def fits(wanted: Conditions, cards: Cards, total: int) -> bool:
    """Whether cards with this total meet the conditions that mean the same in every game."""
    return (
        (wanted.min_cards or 0) <= len(cards) <= (wanted.max_cards or len(cards))
        and wanted.total in (None, total)
        and (wanted.min_total is None or total >= wanted.min_total)
        and (wanted.max_total is None or total <= wanted.max_total)
        and (not wanted.ranks or sorted(wanted.ranks) == sorted(card.rank for card in cards))
        and all(each_card_fits(wanted, card) for card in cards)
        and _contains(cards, wanted.contains or ())
        and all(same == (len(found) == 1) for same, found in likenesses(wanted, cards))
        and (wanted.straight is None or wanted.straight == _is_straight(cards))
    )


def each_card_fits(wanted: Conditions, card: Card) -> bool:
    """Whether this card may be among those that meet the conditions."""
    return (
        card.rank in (wanted.ranks or wanted.only_ranks or [card.rank])
        and wanted.suit in (None, "same", card.suit)
        and (not wanted.colour or card.suit.is_red == (wanted.colour == "red"))
    )


def likenesses(wanted: Conditions, cards: Cards) -> Iterator[tuple[bool, frozenset[object]]]:
    """Each answer that is wanted to "are they all alike?", with the values that the cards have."""
    if wanted.same_rank is not None:
        yield wanted.same_rank, frozenset(card.rank for card in cards)
    if wanted.same_suit is not None or wanted.suit == "same":
        yield wanted.same_suit is not False, frozenset(card.suit for card in cards)
    if wanted.same_colour is not None:
        yield wanted.same_colour, frozenset(card.suit.is_red for card in cards)


def fills(card: Card, need: Rank | Card) -> bool:
    """Whether the card is of this rank, is this card under any label, or is this custom card."""
    if isinstance(need, Rank):
        return need is card.rank
    return need.rank is card.rank and need.suit is card.suit and need.label in (None, card.label)


def _contains(cards: Cards, needs: Sequence[Rank | Card]) -> bool:
    """Try every way of giving each need a card of its own."""
    return not needs or any(
        _contains([*cards[: (index := cards.index(card))], *cards[index + 1 :]], needs[1:])
        for card in set(cards)
        if fills(card, needs[0])
    )


def _is_straight(cards: Cards) -> bool:
    ranks = sorted(card.rank for card in cards)
    return any(
        sorted(_ACE_LOW_TO_ACE_HIGH[start : start + len(ranks)]) == ranks
        for start in range(len(_ACE_LOW_TO_ACE_HIGH))
    )
