"""The exact odds of a side bet, by counting every way in which its cards can fall.

How the box is played does not matter: however many cards it takes from a shuffled shoe, the
dealer's are as likely to be any of the rest. So each bet's cards are drawn straight off the top.
Every chance is an array, with one entry for each of several shoes.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import fsum
from typing import NamedTuple

import numpy as np
from attrs import evolve

from cardrules._judging.judge import DealerState, Judge, Memo, judge_of
from cardrules._judging.side_bets import SideBetCards, needs_dealer_hand, side_verdict
from cardrules._judging.verdicts import Verdict, loss
from cardrules._rules.side_bet import CARDS_LOOKED_AT, PayLine, SideBet
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.errors import InvalidBet, UnsupportedRules
from cardrules._values.outcome import Reason
from cardrules._values.wording import quoted, suggestion
from cardrules.analysis._model.arrays import Floats
from cardrules.analysis._model.cards_left import CardsLeft, ShoeLike, cards_left
from cardrules.analysis._model.limits import check_size
from cardrules.analysis._model.support import check_cards_add, check_supported

MAX_DRAWS = 500_000

_Codes = tuple[int, ...]


def side_bet_edge(rules: TableRules, name: str, *, shoe: ShoeLike | None = None) -> float:
    """Return the house edge of the side bet ``name``, off the top of the shoe.

    The bet must be one of ``rules.side_bets``. Chip rounding is left out. ``shoe`` maps each rank
    or card to the number left, as ``view.unseen`` does.
    """
    bet = offered_side_bet(require_rules(rules), name)
    return -float(expectations(verdict_odds(rules, bet, [cards_left(rules, shoe)]))[0])


def verdict_odds(
    rules: TableRules, bet: SideBet, shoes: Sequence[CardsLeft]
) -> dict[Verdict, Floats]:
    """Return the chance of each way in which the bet can end, from each of the shoes."""
    check_supported(rules)
    check_cards_add(rules)
    judge = judge_of(rules)
    for left in shoes:
        _require_enough_cards(judge, bet, left)
    counts = np.array([left.counts for left in shoes], float).T
    merged_by: Memo[_Features, _MergedShoe] = Memo(
        lambda features: _MergedShoe(judge, counts, features)
    )
    if needs_dealer_hand(bet):
        return _added_up(_dealer_hand_verdicts(judge, bet, merged_by))
    features = _Features.of(bet.lines, rules if _asks_for_natural(bet) else None)
    if not any(line.total or line.bust or line.dealer_natural for line in bet.lines):
        features = features._replace(points=False)
    return _added_up(_opening_verdicts(judge, bet, merged_by[features]))


def expectations(odds: dict[Verdict, Floats]) -> Floats:
    """Return what a unit staked expects to win, from each shoe."""
    means: Floats = np.array([float(verdict.per_real) for verdict in odds]) @ list(odds.values())
    return means


def offered_side_bet(rules: TableRules, name: str) -> SideBet:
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


def _require_enough_cards(judge: Judge, bet: SideBet, left: CardsLeft) -> None:
    """A round that runs out of cards is void, and whether it does depends on the play."""
    rules = judge.rules
    if judge.deck.infinite:
        return
    codes = Counter(dict(enumerate(left.counts))).elements()
    points = sorted(judge.empty_hand.after[code].facts.score.hard for code in codes)
    dealt = rules.boxes_per_bet * rules.cards_dealt + judge.dealer_cards_dealt
    if len(points) - left.burn < max(dealt, CARDS_LOOKED_AT[bet.looks_at][1] or 0):
        raise UnsupportedRules(
            "shoe_too_short", f"this shoe is too small for the deal of {dealt} cards: add cards"
        )
    hands = rules.boxes_per_bet * (rules.max_hands + bool(rules.redraw_on)) + 1
    waits = needs_dealer_hand(bet) or (_asks_for_natural(bet) and judge.dealer_cards_dealt < 2)
    if waits and sum(points[: len(points) - left.burn]) < hands * (rules.target + points[-1]):
        raise UnsupportedRules(
            "shoe_too_short",
            "this shoe might run out before the dealer has finished, so the side bet's edge "
            "depends on the play: add cards, or measure it with cardrules.simulation.simulate",
        )


def _check_draws(bet: SideBet, draws: int) -> None:
    check_size(draws, MAX_DRAWS, f"ways to draw cards that {bet.name!r} tells apart")


def _added_up(chances: Iterable[tuple[Verdict, Floats]]) -> dict[Verdict, Floats]:
    # Verdicts are slow to hash, and equal ones name the very same lines.
    by_lines: dict[Hashable, tuple[Verdict, list[Floats]]] = {}
    for verdict, chance in chances:
        lines = tuple(sorted(map(id, verdict.pay_lines)))
        by_lines.setdefault(lines, (verdict, []))[1].append(chance)
    return {
        verdict: np.array([fsum(of_one_shoe.tolist()) for of_one_shoe in np.transpose(parts)])
        for verdict, parts in by_lines.values()
    }


class _Features(NamedTuple):
    """Which features of a card can change the result."""

    rank: bool
    suit: bool
    colour: bool
    points: bool = True

    @classmethod
    def of(cls, lines: Sequence[PayLine], dealer_under: TableRules | None) -> "_Features":
        """Return those that matter to these lines, or to the dealer's classes under these rules."""
        classes = [c for c in dealer_under.ranking if c.dealer_too] if dealer_under else []
        return cls(
            rank=any(line.ranks or line.same_rank or line.straight for line in lines)
            or any(each.ranks or each.only_ranks for each in classes),
            suit=any(line.suit for line in lines) or any(each.suit for each in classes),
            colour=any(line.same_colour for line in lines),
        )


class _MergedShoe:
    """Shoes in which the cards with the same features all have the code of one example."""

    def __init__(self, judge: Judge, counts: Floats, features: _Features) -> None:
        def looks(code: int) -> Hashable:
            card = judge.deck.faces[code]
            return (
                features.points and judge.empty_dealer.after[code].facts._replace(patterns=()),
                features.rank and card.rank,
                features.suit and card.suit,
                features.colour and card.suit.is_red,
            )

        first: dict[Hashable, int] = {}
        codes = [code for code, copies in enumerate(counts) if copies.any()]
        self.example = {code: first.setdefault(looks(code), code) for code in codes}
        self.codes = list(first.values())
        self._copies = {
            one: counts[[code for code in codes if self.example[code] == one]].sum(axis=0)
            for one in self.codes
        }
        self._most = {code: copies.max() for code, copies in self._copies.items()}
        self._size = counts.sum(axis=0)
        self._taken = 0 if judge.deck.infinite else 1
        self._chances = cache(self._chance)

    def chance(self, code: int, drawn: _Codes) -> Floats:
        return self._chances(code, drawn.count(code), len(drawn))

    def draws(self, drawn: _Codes) -> Iterator[tuple[int, Floats]]:
        for code in self.codes:
            if self._taken * drawn.count(code) < self._most[code]:
                yield code, self.chance(code, drawn)

    def _chance(self, code: int, alike_drawn: int, all_drawn: int) -> Floats:
        left = np.maximum(self._copies[code] - self._taken * alike_drawn, 0)
        chance: Floats = left / np.maximum(self._size - self._taken * all_drawn, 1)
        return chance


def _opening_verdicts(
    judge: Judge, bet: SideBet, shoe: _MergedShoe
) -> Iterator[tuple[Verdict, Floats]]:
    """Yield a verdict and its chance, for each two first cards and any up card that matters."""
    asks_for_natural = _asks_for_natural(bet)
    any_order = bet.looks_at == "first_two_and_up_card"
    needs_up_card = asks_for_natural or bet.looks_at != "first_two"
    _check_draws(bet, len(shoe.codes) ** (2 + needs_up_card))

    @cache
    def verdict(seen: _Codes, dealer_natural: bool) -> Verdict:
        cards = judge.deck.cards_of(seen)
        return side_verdict(judge.rules, bet, SideBetCards(cards[:2], cards[2:], dealer_natural))

    @cache
    def makes_natural(up: int) -> list[int]:
        return [code for code in shoe.codes if judge.empty_dealer.after[up].after[code].natural]

    def settled(drawn: _Codes, chance: Floats) -> Iterator[tuple[Verdict, Floats]]:
        seen = tuple(sorted(drawn)) if any_order else drawn
        if asks_for_natural and verdict(seen, True) != verdict(seen, False):
            natural = natural_chance(drawn)
            yield verdict(seen, True), chance * natural
            chance = chance * (1 - natural)
        yield verdict(seen, False), chance

    def natural_chance(drawn: _Codes) -> Floats | float:
        if len(drawn) == 2:
            return sum(p * natural_chance((*drawn, up)) for up, p in shoe.draws(drawn))
        return sum(shoe.chance(hole, drawn) for hole in makes_natural(drawn[2]))

    for first, second in combinations_with_replacement(shoe.codes, 2):
        orders = 1 if first == second else 2
        chance = orders * shoe.chance(first, ()) * shoe.chance(second, (first,))
        if not chance.any():
            continue
        if bet.looks_at == "first_two":
            yield from settled((first, second), chance)
            continue
        for up, up_chance in shoe.draws((first, second)):
            yield from settled((first, second, up), chance * up_chance)


class _DealerCards(NamedTuple):
    state: DealerState
    drawn: _Codes
    """They are the examples of a shoe that is merged for the open lines."""
    open_lines: tuple[int, ...]
    """The indexes of the lines that look at faces, and that these cards could still match."""


def _dealer_hand_verdicts(
    judge: Judge, bet: SideBet, merged_by: Memo[_Features, _MergedShoe]
) -> Iterator[tuple[Verdict, Floats]]:
    """Yield a verdict and its chance, for each hand on which the dealer can stop.

    Cards are told apart only as far as the open lines can, which soon leaves just their points.
    """
    rules = judge.rules
    with_faces = tuple(at for at, line in enumerate(bet.lines) if line.asks_about_faces)
    could_match = _face_test(judge, bet)

    @cache
    def shoe_for(open_lines: tuple[int, ...], needs_classes: bool) -> _MergedShoe:
        lines = [bet.lines[at] for at in open_lines]
        return merged_by[_Features.of(lines, rules if needs_classes else None)]

    @cache
    def bet_for(open_lines: tuple[int, ...]) -> SideBet | None:
        closed = set(with_faces) - set(open_lines)
        lines = [line for at, line in enumerate(bet.lines) if at not in closed]
        return evolve(bet, lines=lines) if lines else None

    def after(hand: _DealerCards, code: int) -> _DealerCards:
        state, drawn = hand.state.after[code], (*hand.drawn, code)
        distinct = frozenset(drawn)
        still = tuple(at for at in hand.open_lines if could_match(at, distinct, len(drawn)))
        example = shoe_for(still, bool(state.facts.patterns)).example
        return _DealerCards(state, tuple(sorted([example[each] for each in drawn])), still)

    def verdict(hand: _DealerCards) -> Verdict:
        if (open_bet := bet_for(hand.open_lines)) is None:
            return loss(Reason.NO_PAY_LINE)
        cards = judge.deck.cards_of(hand.drawn)
        return side_verdict(rules, open_bet, SideBetCards((), cards, hand.state.natural))

    hands = {_DealerCards(judge.empty_dealer, (), with_faces): np.ones(1)}
    draws = 0
    while hands:
        longer: dict[_DealerCards, Floats] = {}
        for hand, chance in hands.items():
            if not hand.state.draws:
                yield verdict(hand), chance
                continue
            shoe = shoe_for(hand.open_lines, bool(hand.state.facts.patterns))
            for code, p in shoe.draws(hand.drawn):
                drawn = after(hand, code)
                longer[drawn] = longer[drawn] + chance * p if drawn in longer else chance * p
                draws += 1
            _check_draws(bet, draws)
        hands = longer


def _face_test(judge: Judge, bet: SideBet) -> Callable[[int, frozenset[int], int], bool]:
    """Return a test of whether so many cards, of these faces, could be the start of a line."""
    starts = [evolve(bet, lines=[_start_of(line)]) for line in bet.lines]

    @cache
    def fits(line: int, faces: frozenset[int]) -> bool:
        seen = SideBetCards(dealer=judge.deck.cards_of(faces))
        return bool(side_verdict(judge.rules, starts[line], seen).pay_lines)

    def could_match(at: int, faces: frozenset[int], cards: int) -> bool:
        line = bet.lines[at]
        if cards > (len(line.ranks) if line.ranks else line.max_cards or cards):
            return False
        if line.straight and len({judge.deck.faces[code].rank for code in faces}) < cards:
            return False
        return fits(at, faces)

    return could_match


def _start_of(line: PayLine) -> PayLine:
    """Keep the conditions on a line's faces that no later card can put right."""
    suit, rank, colour = line.suit, line.same_rank, line.same_colour
    return PayLine(name=line.name, pays=line.pays, suit=suit, same_rank=rank, same_colour=colour)
