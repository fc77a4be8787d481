"""The exact edge of a side bet, by counting every way in which its cards can fall.

How the box is played does not matter: however many cards it takes from a shuffled shoe, the
dealer's are as likely to be any of the rest. So each bet's cards are drawn straight off the top.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import combinations_with_replacement
from math import fsum
from typing import NamedTuple

from attrs import evolve

from cardrules._judging.judge import DealerState, Judge, Memo, judge_of
from cardrules._judging.side_bets import best_line, looks_at_faces, needs_dealer_hand, side_verdict
from cardrules._rules.card_pattern import CardConditions
from cardrules._rules.side_bet import PayLine, SideBet
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.cards import CARDS, Card, cards_of
from cardrules._values.errors import InvalidBet, UnsupportedRules
from cardrules._values.wording import quoted, suggestion
from cardrules.analysis._support import check_taught

MAX_DEALER_DRAWS = 500_000


def side_bet_edge(rules: TableRules, name: str) -> float:
    """The house's share of each unit staked on the side bet ``name``, off the top of the shoe.

    The bet must be one of ``rules.side_bets``. Chip rounding is left out.
    """
    check_taught(require_rules(rules))
    judge = judge_of(rules)
    bet = _offered(rules, name)
    if needs_dealer_hand(bet) or (_asks_for_natural(bet) and judge.dealer_cards_dealt < 2):
        _require_lasting_shoe(judge)
    results = _dealer_hand_results if needs_dealer_hand(bet) else _opening_results
    return -fsum(results(judge, bet))


def _offered(rules: TableRules, name: str) -> SideBet:
    for bet in rules.side_bets:
        if bet.name == name:
            return bet
    way_out = (
        suggestion(name, [bet.name for bet in rules.side_bets])
        if rules.side_bets
        else "these rules offer none, so add it to their side_bets"
    )
    raise InvalidBet("unknown_side_bet", f"there is no side bet {quoted(name)}: {way_out}")


def _asks_for_natural(bet: SideBet) -> bool:
    return any(line.dealer_natural for line in bet.lines)


def _require_lasting_shoe(judge: Judge) -> None:
    """A round that runs out of cards is void, and whether it does depends on the play."""
    rules, deck = judge.rules, judge.deck
    points = sorted(rules.points[CARDS[code].rank][0] for code in deck.cards)
    most_used = (rules.max_hands + 1) * (rules.target + points[-1])
    if not deck.infinite and sum(points[: len(points) - deck.burn]) < most_used:
        raise UnsupportedRules(
            "shoe_too_short",
            "this shoe might run out before the dealer has finished, so the side bet's edge "
            "depends on the play: add decks, or measure it with cardrules.simulation.simulate",
        )


class _ShoeByLikeness:
    """A full shoe in which cards that are ``alike`` all go by the code of one of them."""

    def __init__(self, judge: Judge, alike: Callable[[Card], Hashable]) -> None:
        first: dict[Hashable, int] = {}
        self.stand_in = {
            code: first.setdefault(alike(CARDS[code]), code) for code in set(judge.deck.cards)
        }
        self.copies = Counter(self.stand_in[code] for code in judge.deck.cards)
        self._size = len(judge.deck.cards)
        self._infinite = judge.deck.infinite

    def chance(self, code: int, drawn: tuple[int, ...]) -> float:
        if self._infinite:
            return self.copies[code] / self._size
        return (self.copies[code] - drawn.count(code)) / (self._size - len(drawn))

    def draws(self, drawn: tuple[int, ...]) -> Iterator[tuple[int, float]]:
        return ((code, chance) for code in self.copies if (chance := self.chance(code, drawn)))


def _likeness(rules: TableRules, bet: SideBet) -> Callable[[Card], Hashable]:
    """All that the bet's lines, and the dealer's own hand classes, can tell of a card."""
    patterns: list[CardConditions] = [*bet.lines, *(c for c in rules.ranking if c.dealer_too)]
    by_rank = any(p.ranks for p in patterns) or any(p.same_rank or p.straight for p in bet.lines)
    by_suit = any(pattern.suit for pattern in patterns)
    by_colour = any(line.same_colour for line in bet.lines)
    return lambda card: (
        rules.points[card.rank],
        by_rank and card.rank,
        by_suit and card.suit,
        by_colour and card.suit.is_red,
    )


def _opening_results(judge: Judge, bet: SideBet) -> Iterator[float]:
    """Chance times result, for each pair of first cards with each up card that matters."""
    shoe = _ShoeByLikeness(judge, _likeness(judge.rules, bet))
    asks_for_natural = _asks_for_natural(bet)

    def result(drawn: tuple[int, ...]) -> float:
        cards = cards_of(drawn)
        plain = side_verdict(judge.rules, bet, cards[:2], cards[2:], False).per_real
        if not asks_for_natural:
            return float(plain)
        extra = side_verdict(judge.rules, bet, cards[:2], cards[2:], True).per_real - plain
        return float(plain + (extra and extra * natural_chance(drawn)))

    def natural_chance(drawn: tuple[int, ...]) -> float:
        if len(drawn) < 4:
            return fsum(p * natural_chance((*drawn, code)) for code, p in shoe.draws(drawn))
        return judge.empty_dealer.after[drawn[2]].after[drawn[3]].natural

    results = Memo(result)
    any_order = bet.looks_at == "first_two_and_up_card" and not asks_for_natural
    for first, second in combinations_with_replacement(shoe.copies, 2):
        orders = 1 if first == second else 2
        if not (chance := orders * shoe.chance(first, ()) * shoe.chance(second, (first,))):
            continue
        if bet.looks_at == "first_two":
            yield chance * result((first, second))
            continue
        for up, up_chance in shoe.draws((first, second)):
            drawn = (first, second, up)
            yield chance * up_chance * results[tuple(sorted(drawn)) if any_order else drawn]


class _DealerCards(NamedTuple):
    state: DealerState
    drawn: tuple[int, ...]
    faces_matter: bool
    """Once no pattern of ranks or suits can be made, the cards go by their points alone."""


def _dealer_hand_results(judge: Judge, bet: SideBet) -> Iterator[float]:
    """Chance times result, for each hand on which the dealer can stop."""
    rules = judge.rules
    by_face = _ShoeByLikeness(judge, _likeness(rules, bet))
    by_points = _ShoeByLikeness(judge, lambda card: rules.points[card.rank])
    could_match = Memo(_face_test(rules, bet))
    plain_lines = [line for line in bet.lines if not looks_at_faces(line)]
    plain_bet = evolve(bet, lines=plain_lines) if plain_lines else None

    def after(hand: _DealerCards, code: int) -> _DealerCards:
        state, drawn = hand.state.after[code], tuple(sorted((*hand.drawn, code)))
        if hand.faces_matter and (state.facts.patterns or could_match[drawn]):
            return _DealerCards(state, drawn, True)
        return _DealerCards(state, tuple(sorted(by_points.stand_in[c] for c in drawn)), False)

    def result(hand: _DealerCards) -> float:
        if (open_bet := bet if hand.faces_matter else plain_bet) is None:
            return -1
        cards = cards_of(hand.drawn)
        return float(side_verdict(rules, open_bet, (), cards, hand.state.natural).per_real)

    hands = {_DealerCards(judge.empty_dealer, (), True): 1.0}
    draws = 0
    while hands:
        longer: defaultdict[_DealerCards, float] = defaultdict(float)
        for hand, chance in hands.items():
            if not hand.state.draws:
                yield chance * result(hand)
                continue
            for code, p in (by_face if hand.faces_matter else by_points).draws(hand.drawn):
                longer[after(hand, code)] += chance * p
                draws += 1
            if draws > MAX_DEALER_DRAWS:
                raise UnsupportedRules(
                    "too_large",
                    f"the dealer can draw in over {MAX_DEALER_DRAWS:,} ways that {bet.name!r} "
                    "tells apart: measure it with cardrules.simulation.simulate",
                )
        hands = longer


def _face_test(rules: TableRules, bet: SideBet) -> Callable[[tuple[int, ...]], bool]:
    """A test of whether some cards could be the start of a line that looks at faces."""
    lines = [line for line in bet.lines if looks_at_faces(line)]
    starts = [evolve(bet, lines=[_start_of(line)]) for line in lines]

    def could_match(drawn: tuple[int, ...]) -> bool:
        cards = cards_of(drawn)
        ranks_differ = len({card.rank for card in cards}) == len(cards)
        return any(
            (ranks_differ or not line.straight) and best_line(rules, start, cards, False)
            for line, start in zip(lines, starts, strict=True)
        )

    return could_match


def _start_of(line: PayLine) -> PayLine:
    """The conditions of a line that no later card can put right."""
    return PayLine(
        name=line.name,
        pays=line.pays,
        max_cards=len(line.ranks) if line.ranks else line.max_cards,
        suit=line.suit,
        same_rank=line.same_rank,
        same_colour=line.same_colour,
    )
