"""What taking one card out of the shoe does to a wager."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from statistics import fmean

from cardrules._judging.deck import deck_of
from cardrules._judging.facts import all_classes
from cardrules._rules.side_bet import MAIN
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._shoe.deck import Deck
from cardrules._values.cards import SUITS, Card, Rank
from cardrules._values.frozen_map import FrozenMap
from cardrules.analysis._edges.house_edge import expectation
from cardrules.analysis._edges.side_bet_edge import expectations, offered_side_bet, verdict_odds
from cardrules.analysis._model.cards_left import CardsLeft, cards_left
from cardrules.analysis._model.game import game_of
from cardrules.analysis._model.odds_cache import sharing_dealer_odds
from cardrules.analysis._play.round import round_from

Effects = Mapping[Card, float]
_Tracker = Callable[[Sequence[CardsLeft]], Iterable[CardsLeft]]
_OTHER_FACE_CONDITIONS = "contains", "colour", "same_suit", "same_colour", "straight"
"""With one of these, no two kinds of card are assumed to have the same effect."""


def effects_of_removal(rules: TableRules, wager: str = MAIN) -> Mapping[str, float]:
    """Return the change in the player's expectation when a card of each rank leaves the shoe.

    It is a share of the wager, like the house edge: 0.001 is 0.1% in the player's favour. ``wager``
    is ``"main"``, with the best play for each shoe, or a side bet's name, with the full shoe's
    basic strategy if the play matters. Where suits matter, a rank's effect is the mean of its
    cards'. A custom card has an entry of its own, under a key such as ``"JS:joker"``.

    Raises ``UnsupportedRules`` where ``house_edge`` or ``side_bet_edge`` does.
    """
    if wager == MAIN:
        return _on_main_by_rank(require_rules(rules))
    return effects_by_rank(deck_of(require_rules(rules)), effects_by_card(rules, wager))


@lru_cache(maxsize=8)
def _on_main_by_rank(rules: TableRules) -> Mapping[str, float]:
    """This is cached, since it takes seconds and each counting system asks for it."""
    return effects_by_rank(deck_of(rules), effects_by_card(rules, MAIN))


def effects_by_card(rules: TableRules, wager: str, tracked: _Tracker = iter) -> Effects:
    """Return each card's effect. ``tracked`` wraps the loop over the shoes, to show progress."""
    by_code = _on_main(rules, tracked) if wager == MAIN else _on_side_bet(rules, wager)
    faces = deck_of(rules).faces
    return FrozenMap((faces[code], float(effect)) for code, effect in by_code.items())


def effects_by_rank(deck: Deck, effects: Effects) -> Mapping[str, float]:
    return _means((rank_or_name(card), effects[card]) for card in deck.cards_of(deck.cards))


def effects_by_suit(deck: Deck, effects: Effects) -> Mapping[str, float]:
    standard = (card for card in deck.cards_of(deck.cards) if card.label is None)
    return _means((card.suit.name.lower(), effects[card]) for card in standard)


def rank_or_name(card: Card) -> str:
    """A custom card stands apart from its face's rank, since it may count otherwise."""
    return card.rank if card.label is None else str(card)


def _means(effects: Iterable[tuple[str, float]]) -> Mapping[str, float]:
    alike: defaultdict[str, list[float]] = defaultdict(list)
    for key, effect in effects:
        alike[key].append(effect)
    return FrozenMap((key, fmean(of_cards)) for key, of_cards in alike.items())


def _on_side_bet(rules: TableRules, name: str) -> dict[int, float]:
    bet, codes = offered_side_bet(rules, name), deck_of(rules).distinct
    shoes = [_without(rules, code) for code in (None, *codes)]
    full, *without = expectations(verdict_odds(rules, bet, shoes))
    return {code: each - full for code, each in zip(codes, without, strict=True)}


def _on_main(rules: TableRules, tracked: _Tracker) -> dict[int, float]:
    first: dict[Hashable, int] = {}
    example = {c: first.setdefault(_symmetry_key(rules, c), c) for c in deck_of(rules).distinct}
    shoes = {code: _without(rules, code) for code in (None, *first.values())}
    with sharing_dealer_odds():
        expected = {
            left: expectation(round_from(game_of(rules), left), None)
            for left in tracked(list(dict.fromkeys(shoes.values())))
        }
    full = expected[shoes[None]]
    return {code: expected[shoes[one]] - full for code, one in example.items()}


def _without(rules: TableRules, code: int | None) -> CardsLeft:
    full = cards_left(rules, None)
    if deck_of(rules).infinite:
        return full
    return full._replace(counts=tuple(n - (each == code) for each, n in enumerate(full.counts)))


def _symmetry_key(rules: TableRules, code: int) -> Hashable:
    """Cards with equal keys, such as a jack and a queen, have equal effects on the main wager."""
    groups, deck = game_of(rules).groups, deck_of(rules)
    card, classes = deck.faces[code], all_classes(rules)
    named = {Rank.ACE, *rules.free_split_on}
    for each in classes:
        named.update(each.ranks or (), each.only_ranks or ())
    suits_are_even = all(copies % len(SUITS) == 0 for copies in Counter(rules.ranks).values())
    uneven_suits = not suits_are_even and any(each.suit for each in classes)
    other_faces = (getattr(each, name) for each in classes for name in _OTHER_FACE_CONDITIONS)
    if deck.custom or uneven_suits or any(asked is not None for asked in other_faces):
        return groups.kind_of[code]
    kinds_of_rank = {groups.kind_of[c] for c in deck.distinct if deck.faces[c].rank is card.rank}
    suit_is_named = len(kinds_of_rank) > 1 and any(each.suit == card.suit for each in classes)
    return (
        groups.value_of[code],
        rules.points_of(card),
        rules.ranks.count(card.rank),
        card.rank in named and card.rank,
        suit_is_named and card.suit,
    )
