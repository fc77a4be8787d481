"""Every rule of a coup, as pure functions: totals, who draws, who wins, and what a wager pays."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

from attrs import evolve, frozen

from cardrules._judging.matching import Count, matches
from cardrules._rules.baccarat.pay_table import ALL, TIE, CoupLine, PayTable
from cardrules._rules.baccarat.rules import BaccaratRules
from cardrules._shoe.deck import Deck, build_deck
from cardrules._values.cards import RANKS, Card, format_cards
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money


@frozen(repr=False)
class Hand:
    """One of a coup's two hands."""

    cards: tuple[Card, ...]
    total: int
    natural: bool

    def __str__(self) -> str:
        return f"{format_cards(self.cards)} ({'natural ' * self.natural}{self.total})"

    def __repr__(self) -> str:
        return f"<Hand {self}>"


@lru_cache(maxsize=32)
def deck_of(rules: BaccaratRules) -> Deck:
    deck = build_deck(rules.ranks, {}, decks=rules.decks, penetration=rules.penetration)
    if deck.infinite:
        return deck
    # The cut card comes early enough for the longest coup, so that none is ever void.
    return evolve(deck, cut=min(deck.cut, len(deck.cards) - rules.most_cards + 1))


def cards_burnt_after(turned_up: Card) -> int:
    return min(RANKS.index(turned_up.rank) + 1, 10)


def total_of(rules: BaccaratRules, cards: Sequence[Card]) -> int:
    points = sum(rules.points[card.rank] for card in cards)
    return points % rules.totals_wrap_at if rules.totals_wrap_at else points


def hand_of(rules: BaccaratRules, cards: Sequence[Card]) -> Hand:
    total = total_of(rules, cards)
    return Hand(tuple(cards), total, len(cards) == rules.cards_dealt and total in rules.naturals)


def next_to_draw(
    rules: BaccaratRules, player: Sequence[Card], banker: Sequence[Card]
) -> int | None:
    """Which hand gets the next card: 0 for the player, 1 for the banker, or ``None`` at the end."""
    if len(banker) < rules.cards_dealt:
        return len(player) - len(banker)
    if len(banker) > rules.cards_dealt:
        return None
    banker_total = total_of(rules, banker)
    if len(player) > rules.cards_dealt:
        drawn = rules.points[player[-1].rank]
        return 1 if drawn in rules.banker_draws_against.get(banker_total, ()) else None
    player_total = total_of(rules, player)
    if player_total in rules.naturals or banker_total in rules.naturals:
        return None
    if player_total in rules.player_draws_on:
        return 0
    return 1 if banker_total in rules.banker_draws_on else None


def hands_of(
    rules: BaccaratRules, player: Sequence[Card], banker: Sequence[Card]
) -> Mapping[str, Hand]:
    first, second = rules.hands
    return FrozenMap({first: hand_of(rules, player), second: hand_of(rules, banker)})


def winner_of(hands: Mapping[str, Hand]) -> str | None:
    first, second = (hand.total for hand in hands.values())
    return None if first == second else max(hands, key=lambda name: hands[name].total)


def best_line(
    rules: BaccaratRules, wager: PayTable, hands: Mapping[str, Hand], cards: Sequence[Card]
) -> CoupLine | None:
    """The line that a finished coup is paid by. ``cards`` are all of its cards, as dealt."""
    return best_of(matching_lines(rules, wager.looks_at, wager.lines, hands, cards))


def best_of(matching: Iterable[CoupLine]) -> CoupLine | None:
    return max(matching, key=lambda line: line.pays, default=None)


def matching_lines(
    rules: BaccaratRules,
    looks_at: str,
    lines: Iterable[CoupLine],
    hands: Mapping[str, Hand],
    cards: Sequence[Card],
) -> Iterator[CoupLine]:
    groups = {name: hand.cards for name, hand in hands.items()} | {ALL: cards}
    first, second = (hand.total for hand in hands.values())
    winner, count = winner_of(hands) or TIE, partial(count_of, rules)
    return (
        line
        for line in lines
        if line.winner in (None, winner)
        and (line.wins_by is None or abs(first - second) in line.wins_by)
        and matches(line, groups[looks_at], count)
        and all(matches(other, groups[other.looks_at], count) for other in line.also)
    )


def ratio_of(line: CoupLine | None) -> Money:
    """The net result of a bet of 1."""
    return -1 if line is None else line.pays


def count_of(rules: BaccaratRules, cards: Sequence[Card]) -> Count:
    hand = hand_of(rules, cards)
    return Count(
        len(cards), total=hand.total, lowest_total=hand.total, bust=False, natural=hand.natural
    )
