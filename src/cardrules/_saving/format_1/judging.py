"""How release 0.1.0 judged a hand and a side bet."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from attrs import Factory, define

from cardrules._rules.hand_class import NATURAL, HandClass
from cardrules._rules.side_bet import PayLine, SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values.cards import RANKS, Card, Rank
from cardrules._values.money import Money
from cardrules._values.outcome import Outcome, Reason


class OldVerdict(NamedTuple):
    outcome: Outcome
    reason: Reason
    ratio: Money = 0
    hand_class: HandClass | None = None
    pay_lines: tuple[PayLine, ...] = ()


def lost(reason: Reason) -> OldVerdict:
    return OldVerdict(Outcome.LOSE, reason, -1)


@define(eq=False)
class OldHand:
    rules: TableRules
    box: int | None
    """``None`` for the dealer's."""
    stakes: dict[str, tuple[Money, Money]] = Factory(dict)
    """Each bettor's real and free money, the owner's first."""
    cards: list[Card] = Factory(list)
    doubles: int = 0
    split: bool = False
    surrendered: bool = False
    face_down: bool = False
    looked_at: bool = False
    finished: bool = False
    settled: bool = False

    @property
    def total(self) -> int:
        return _total(self.rules, self.cards)

    @property
    def soft(self) -> bool:
        return self.total != sum(self.rules.points[card.rank][0] for card in self.cards)

    @property
    def bust(self) -> bool:
        return self.total > self.rules.target

    @property
    def natural(self) -> bool:
        counts = NATURAL in self.rules.ranking and (
            self.rules.natural_after_split or not self.split
        )
        return counts and len(self.cards) == 2 and self.total == self.rules.target

    @property
    def tier(self) -> int:
        ranking = self.rules.ranking
        return next((n for n, ranked in enumerate(ranking) if self.is_a(ranked)), len(ranking))

    @property
    def ends_by_class(self) -> bool:
        return any(ranked.ends_hand and self.is_a(ranked) for ranked in self.rules.ranking)

    @property
    def ended(self) -> bool:
        stands = {"any_21": True, "hard_21": not self.soft, "never": False}[self.rules.auto_stand]
        on_target = stands and self.total == self.rules.target
        return self.surrendered or self.bust or self.ends_by_class or on_target

    def is_a(self, kind: HandClass) -> bool:
        barred = (self.split and not kind.after_split) or (self.doubles and not kind.after_double)
        if self.bust or barred or (self.box is None and not kind.dealer_too):
            return False
        return self.natural if kind == NATURAL else _fits(kind, self.cards, self.total)

    def pairs_with(self, rank: Rank) -> bool:
        points, by_value = self.rules.points, self.rules.split_on == "value"
        ranks = {rank, *(card.rank for card in self.cards)}
        return len(self.cards) == 2 and len({points[r] if by_value else r for r in ranks}) == 1

    def may_surrender(self, ace_up: bool) -> bool:
        rules = self.rules
        if rules.surrender == "none" or (ace_up and not rules.surrender_against_ace):
            return False
        if self.doubles:
            return rules.surrender_after_double
        few_enough = len(self.cards) <= (rules.surrender_max_cards or len(self.cards))
        return few_enough and (rules.surrender_after_split or not self.split)

    def verdict(self, dealer: "OldHand") -> OldVerdict:
        rules, tier = self.rules, self.tier
        plain = tier == len(rules.ranking)
        if self.surrendered and (rules.surrender == "early" or not dealer.natural):
            return OldVerdict(Outcome.SURRENDER, Reason.SURRENDERED, Fraction(-1, 2))
        if self.surrendered or self.bust:
            return lost(Reason.DEALER_NATURAL if self.surrendered else Reason.BUST)
        if dealer.bust and plain and dealer.total == rules.dealer_pushes_on:
            return OldVerdict(Outcome.PUSH, Reason.DEALER_PUSHES)
        if dealer.bust or tier < dealer.tier:
            return self._won(Reason.DEALER_BUST if dealer.bust else Reason.HAND_CLASS)
        if tier > dealer.tier:
            return lost(Reason.DEALER_NATURAL if dealer.natural else Reason.DEALER_CLASS)
        if plain and self.total != dealer.total:
            higher = self.total > dealer.total
            return self._won(Reason.HIGHER_TOTAL) if higher else lost(Reason.LOWER_TOTAL)
        ties = (dealer.natural and self.natural and rules.natural_ties) or rules.ties
        taken = {"player": self._won(Reason.TIE), "dealer": lost(Reason.TIE)}
        return taken.get(ties, OldVerdict(Outcome.PUSH, Reason.TIE))

    def certain_verdict(self, natural_possible: bool) -> OldVerdict | None:
        rules, tier = self.rules, self.tier
        if self.surrendered or self.bust:
            spared = rules.dealer_natural_takes == "original" and (self.split or self.doubles)
            waits = rules.surrender != "early" if self.surrendered else spared
            return None if natural_possible and waits else self.verdict(OldHand(rules, None))
        for place, rival in enumerate(rules.ranking[: tier + 1]):
            ties = {(natural_possible and self.natural and rules.natural_ties) or rules.ties}
            ties |= set() if rival == NATURAL else {rules.ties}
            reachable = rival.dealer_too and (natural_possible or rival != NATURAL)
            if reachable and (place < tier or ties != {"player"}):
                return None
        return self._won(Reason.HAND_CLASS) if tier < len(rules.ranking) else None

    def _won(self, reason: Reason) -> OldVerdict:
        paid = (*self.rules.ranking, None)[self.tier]
        ratio = self.rules.pay_for(paid) if paid else Fraction(1)
        for bonus in self.rules.bonuses:
            if bonus.pays > ratio and self.is_a(bonus):
                ratio, paid = bonus.pays, bonus
        return OldVerdict(Outcome.WIN, reason, ratio, paid)


def side_bet_verdict(
    bet: SideBet, first_two: Sequence[Card], dealer: OldHand, dealer_natural: bool
) -> OldVerdict:
    up_card, rules = dealer.cards[0], dealer.rules
    looked_at: dict[str, list[Sequence[Card]]] = {
        "first_two": [first_two],
        "first_two_and_up_card": [[*first_two, up_card]],
        "each_with_up_card": [[card, up_card] for card in first_two],
        "dealer_hand": [dealer.cards],
    }
    paid = []
    for cards in looked_at[bet.looks_at]:
        total, ranks = _total(rules, cards), [card.rank for card in cards]
        lines = [
            line
            for line in bet.lines
            if _fits(line, cards, total)
            and (total > rules.target or not line.bust)
            and (dealer_natural or not line.dealer_natural)
            and (len(set(ranks)) == 1 or not line.same_rank)
            and (len({card.suit.is_red for card in cards}) == 1 or not line.same_colour)
            and (_is_straight(ranks) or not line.straight)
        ]
        paid += sorted(lines, key=lambda line: -line.pays)[:1]
    ratio = sum(line.pays for line in paid)
    won = OldVerdict(Outcome.WIN, Reason.PAY_LINE, ratio, None, tuple(paid))
    return won if paid else lost(Reason.NO_PAY_LINE)


def _total(rules: TableRules, cards: Sequence[Card]) -> int:
    totals = {0}
    for card in cards:
        totals = {total + points for total in totals for points in rules.points[card.rank]}
    return max((total for total in totals if total <= rules.target), default=min(totals))


def _is_straight(ranks: Sequence[Rank]) -> bool:
    ace_low = sorted(map(RANKS.index, ranks))
    ace_high = sorted(index or len(RANKS) for index in ace_low)
    return any(run == [*range(run[0], run[0] + len(run))] for run in (ace_low, ace_high))


def _fits(wanted: HandClass | PayLine, cards: Sequence[Card], total: int) -> bool:
    suits = {card.suit for card in cards}
    return (
        len(cards) >= 2
        and (wanted.min_cards or 0) <= len(cards) <= (wanted.max_cards or len(cards))
        and wanted.total in (None, total)
        and (not wanted.ranks or sorted(wanted.ranks) == sorted(card.rank for card in cards))
        and (not wanted.suit or (len(suits) == 1 and wanted.suit in {"same", *suits}))
    )
