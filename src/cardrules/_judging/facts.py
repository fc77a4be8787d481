"""What a hand is, in as few facts as the rules need, and what it becomes after a card."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import NamedTuple

from cardrules._judging.matching import (
    Count,
    Pattern,
    count_fits,
    is_met,
    pattern_after,
    pattern_of,
)
from cardrules._rules.hand_class import NATURAL, HandClass
from cardrules._rules.scoring import (
    RunningTotal,
    cards_until_aces_settle,
    counts_as_ace,
    no_cards,
    points_in_hand,
    points_of,
    with_aces,
)
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import RANKS, Card, Rank


class AcesApart(NamedTuple):
    """A hand's count while its aces may still change value."""

    others: RunningTotal
    aces: int = 0


class Facts(NamedTuple):
    """A player's hand or the dealer's. Hands with the same facts are judged alike."""

    score: RunningTotal
    card_count: int
    """The number of cards, up to ``count_cap``."""
    patterns: tuple[tuple[int, Pattern], ...]
    """What is left to match of each class that is still possible, by its index in ``all_classes``.

    Only a class that asks about faces, or about the first cards, has one.
    """
    pair: Rank | Card | None = None
    """The ``pairs_as`` of a lone card, or of two cards that match."""
    doubles: int = 0
    split: bool = False
    split_aces: bool = False
    surrendered: bool = False
    dealer: bool = False
    aces_apart: AcesApart | None = None
    first_ace: bool = False
    """It began with a lone ace, so it may draw only once."""
    altered: bool = False
    """Its cards are not those that it was dealt, so it is no natural."""


def all_classes(rules: TableRules) -> tuple[HandClass, ...]:
    return rules.ranking + rules.bonuses


def count_cap(rules: TableRules) -> int:
    """The number of cards at which counting stops, because no rule cares about more."""
    limits = [2, rules.double_max_cards or 0, rules.surrender_max_cards or 0]
    limits += [
        cards_until_aces_settle(rules),
        (rules.max_hand_cards or 0) - 1,
        0 if rules.double_after_hit else 2 + rules.max_doubles,
    ]
    for hand_class in all_classes(rules):
        limits += [
            hand_class.max_cards or 0,
            (hand_class.min_cards or 0) - 1,
            hand_class.first or 0,
        ]
    return max(limits) + 1


def pairs_as(rules: TableRules, card: Card | Rank) -> Rank | Card:
    """A key that two cards share exactly when they can be split as a pair."""
    points, rank = points_of(rules, card), card.rank if isinstance(card, Card) else card
    by_value = rules.split_on == "value"
    custom = (each.card for each in rules.custom_cards if by_value or each.card.rank is rank)
    alike: tuple[Rank | Card, ...] = (*(RANKS if by_value else [rank]), *custom)
    return next(other for other in alike if points_of(rules, other) == points)


def empty_hand(
    rules: TableRules, *, split: bool = False, dealer: bool = False, altered: bool = False
) -> Facts:
    apart = AcesApart(no_cards(rules)) if cards_until_aces_settle(rules) else None
    facts = Facts(
        no_cards(rules), 0, (), split=split, dealer=dealer, aces_apart=apart, altered=altered
    )
    patterns = tuple(
        (index, pattern_of(hand_class))
        for index, hand_class in enumerate(all_classes(rules))
        if _has_pattern(hand_class) and _may_hold(rules, facts, index)
    )
    return facts._replace(patterns=patterns)


def after_card(rules: TableRules, facts: Facts, card: Card) -> Facts:
    score, aces_apart = _counted(rules, facts, card)
    pair = pairs_as(rules, card) if facts.card_count < 2 and not facts.dealer else None
    starts_with_ace = facts.card_count == 0 and card.rank is Rank.ACE
    after = facts._replace(
        score=score,
        aces_apart=aces_apart,
        card_count=min(facts.card_count + 1, count_cap(rules)),
        pair=pair if facts.card_count == 0 or pair == facts.pair else None,
        split_aces=facts.split_aces or (starts_with_ace and facts.split),
        first_ace=facts.first_ace or (starts_with_ace and _limits_a_first_ace(rules, facts)),
    )
    if not facts.patterns:
        return after
    return after._replace(patterns=tuple(_patterns_after(rules, facts, after, card)))


def _patterns_after(
    rules: TableRules, before: Facts, after: Facts, card: Card
) -> Iterator[tuple[int, Pattern]]:
    for index, pattern in before.patterns:
        wanted = all_classes(rules)[index]
        if before.card_count >= (wanted.first or inf):
            yield index, pattern  # The first cards have already matched.
        elif (
            before.card_count >= (wanted.card_counts[1] or inf)
            or (rest := pattern_after(pattern, card)) is None
        ):
            continue
        elif after.card_count != wanted.first:
            yield index, rest
        elif is_met(rest) and count_fits(wanted, count_of(rules, after)):
            yield index, ()


def suits_matter(rules: TableRules, facts: Facts) -> bool:
    """Whether the next card's suit could change what the hand becomes."""
    classes = all_classes(rules)
    return any(pattern and classes[index].asks_about_suits for index, pattern in facts.patterns)


def count_of(rules: TableRules, facts: Facts) -> Count:
    return Count(
        cards=facts.card_count,
        total=facts.score.total,
        lowest_total=facts.score.hard,
        bust=is_bust(rules, facts),
        natural=is_natural(rules, facts),
    )


def _limits_a_first_ace(rules: TableRules, facts: Facts) -> bool:
    dealt_alone = rules.cards_dealt == 1 and not facts.split and not facts.dealer
    return rules.first_ace_gets_one_card and dealt_alone


def _counted(rules: TableRules, facts: Facts, card: Card) -> tuple[RunningTotal, AcesApart | None]:
    cards, apart = facts.card_count + 1, facts.aces_apart
    if apart is None:
        return facts.score.plus(points_in_hand(rules, card, cards), rules.target), None
    if counts_as_ace(rules, card):
        apart = apart._replace(aces=apart.aces + 1)
    else:
        apart = apart._replace(others=apart.others.plus(points_of(rules, card), rules.target))
    score = with_aces(rules, apart.others, apart.aces, cards)
    return score, apart if cards < cards_until_aces_settle(rules) else None


def has_hit(rules: TableRules, facts: Facts) -> bool:
    return facts.card_count > (2 if facts.split else rules.cards_dealt) + facts.doubles


def after_double(rules: TableRules, facts: Facts) -> Facts:
    """The hand once it has doubled, before it gets its card."""
    doubled = facts._replace(doubles=facts.doubles + 1, pair=None)
    patterns = tuple(entry for entry in facts.patterns if _may_hold(rules, doubled, entry[0]))
    return doubled._replace(patterns=patterns)


def after_surrender(facts: Facts) -> Facts:
    return facts._replace(surrendered=True)


def is_bust(rules: TableRules, facts: Facts) -> bool:
    return facts.score.hard > rules.target


def is_natural(rules: TableRules, facts: Facts) -> bool:
    return (
        facts.card_count == 2
        and facts.score.total == rules.target
        and (rules.natural_after_split or not facts.split)
        and not facts.altered
        and NATURAL in rules.ranking
    )


def is_kind_of_natural(rules: TableRules, ranked: HandClass) -> bool:
    """The natural itself, or the class of two aces where they make the target."""
    two_aces = ranked.ranks == (Rank.ACE, Rank.ACE) and rules.two_aces_total == rules.target
    return ranked == NATURAL or (two_aces and NATURAL in rules.ranking)


@lru_cache(maxsize=256)  # A hand is asked about many times running.
def matching_classes(rules: TableRules, facts: Facts) -> tuple[int, ...]:
    """The indexes in ``all_classes`` of the classes that the hand is in."""
    if facts.card_count < 2 or is_bust(rules, facts):
        return ()
    completed = {index for index, pattern in facts.patterns if is_met(pattern)}
    count = count_of(rules, facts)
    return tuple(
        index
        for index, hand_class in enumerate(all_classes(rules))
        if _may_hold(rules, facts, index)
        and (count.cards >= hand_class.first if hand_class.first else count_fits(hand_class, count))
        and (index in completed or not _has_pattern(hand_class))
        and (hand_class != NATURAL or is_natural(rules, facts))
        and not _only_looks_natural(rules, facts, index)
    )


def _only_looks_natural(rules: TableRules, facts: Facts, index: int) -> bool:
    """Whether the class is a kind of natural, and the hand was altered to look like one."""
    if not facts.altered or facts.score.total != rules.target or index >= len(rules.ranking):
        return False
    return is_kind_of_natural(rules, rules.ranking[index])


def tier(rules: TableRules, facts: Facts) -> int:
    """The index in ``ranking`` of the hand's best class, or ``len(ranking)`` if it has none."""
    return min([*matching_classes(rules, facts), len(rules.ranking)])


def takes_no_more(rules: TableRules, facts: Facts) -> bool:
    """Whether anyone's hand is bust, full, or in a class that ends it."""
    if is_bust(rules, facts) or facts.card_count >= (rules.max_hand_cards or inf):
        return True
    ranked = (index for index in matching_classes(rules, facts) if index < len(rules.ranking))
    return any(rules.ranking[index].ends_hand for index in ranked)


def best_pay(rules: TableRules, facts: Facts) -> tuple[Fraction, HandClass | None]:
    """The ratio that the hand is paid if it wins, and the class that earns it."""
    index = tier(rules, facts)
    paid = rules.ranking[index] if index < len(rules.ranking) else None
    ratio = rules.win_pays if paid is None else rules.pay_for(paid)
    for index in matching_classes(rules, facts):
        bonus = all_classes(rules)[index]
        if index >= len(rules.ranking) and bonus.pays > ratio:
            ratio, paid = bonus.pays, bonus
    return ratio, paid


def _has_pattern(hand_class: HandClass) -> bool:
    return hand_class.asks_about_faces or hand_class.first is not None


def _may_hold(rules: TableRules, facts: Facts, index: int) -> bool:
    hand_class = all_classes(rules)[index]
    if facts.dealer:
        return hand_class.dealer_too and index < len(rules.ranking)
    return (
        not hand_class.dealer_only
        and (hand_class.after_split or not facts.split)
        and (hand_class.after_double or not facts.doubles)
    )
