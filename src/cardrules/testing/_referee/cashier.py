"""The referee's cashier: when a wager is certain, and what it pays."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from attrs import Factory, define, evolve

from cardrules import NATURAL, Card, HandClass, Money, Outcome, PayLine, SideBet, TableRules
from cardrules.testing._referee.model import (
    OpenStake,
    RefereedBox,
    RefereedHand,
    RefereedStake,
    Settlement,
    round_down,
)
from cardrules.testing._referee.scoring import (
    dealer_classes,
    is_bust,
    is_natural,
    is_only_a_natural,
    multiple_collected,
    ratio_of,
    tie_goes_to,
    total_of,
)
from cardrules.testing._referee.side_bets import AFTER_PLAY, SideCards, groups_in, paid_lines


class Award(NamedTuple):
    """How a wager ends, before that is turned into money. A line may pay a negative ratio."""

    outcome: Outcome
    ratio: Money = 0
    hand_class: HandClass | None = None
    pay_lines: tuple[PayLine, ...] = ()


LOSE, PUSH, VOID = Award(Outcome.LOSE), Award(Outcome.PUSH), Award(Outcome.VOID)


def outcome_by_sign(amount: Money) -> Outcome:
    return Outcome.WIN if amount > 0 else Outcome.LOSE if amount else Outcome.PUSH


def award_for_a_win(rules: TableRules, hand: RefereedHand) -> Award:
    """The highest ratio among the hand's class and its bonuses."""
    ranked = next(iter(hand.classes(rules, rules.ranking)), None)
    wins = [Award(Outcome.WIN, ratio_of(rules, ranked) if ranked else rules.win_pays, ranked)]
    wins += [Award(Outcome.WIN, c.pays, c) for c in hand.classes(rules, rules.bonuses)]
    return max(wins, key=lambda win: win.ratio)


@define
class Cashier:
    rules: TableRules
    bankrolls: dict[str, Money]
    banker: str | None = None
    boxes: list[RefereedBox] = Factory(list)
    dealer: list[Card] = Factory(list)
    dealer_natural: bool | None = None
    """``None`` until everyone at the table can tell."""
    dealer_finished: bool = False
    dealer_altered: bool = False
    dealer_up_cards: int = 0
    """How many of the dealer's cards lie face up until the dealer plays."""
    dealer_shown: bool = False
    settlements: list[Settlement] = Factory(list)

    @property
    def anything_open(self) -> bool:
        return any(box.is_open for box in self.boxes)

    @property
    def dealer_face_up(self) -> list[Card]:
        return self.dealer if self.dealer_shown else self.dealer[: self.dealer_up_cards]

    @property
    def dealer_face_down(self) -> range:
        return range(len(self.dealer_face_up), len(self.dealer))

    @property
    def dealer_holds_a_natural(self) -> bool:
        return not self.dealer_altered and is_natural(self.rules, self.dealer)

    def linked_to(self, box: RefereedBox) -> list[RefereedBox]:
        """The box and any other that it may switch cards with, in the table's order."""
        first = box.index - box.index % 2
        return self.boxes[first : first + 2] if self.rules.switch_second_cards else [box]

    def open_stakes(self) -> Iterator[OpenStake]:
        return (stake for box in self.boxes for _, stake in box.open_stakes())

    def settle_what_is_certain(self) -> None:
        for box in self.boxes:
            self._settle_side_bets(box)
            caps = None
            if self.dealer_natural and self.rules.dealer_natural_takes == "original":
                caps = box.bets.copy()
            for index, hand in enumerate(box.hands):
                if not (hand.face_down or hand.settled) and (award := self._award(hand)):
                    self._settle_hand(box, index, award, caps)

    def compare_early(self, box: RefereedBox) -> None:
        """Settle one box as if the bank, which has no natural, had stood."""
        box.turn_over()
        bets = (bet for bet in self.rules.side_bets if bet.name in box.side)
        if any(groups_in(bet) - {"dealer_hand", "final_hand"} for bet in bets):
            dealt = {id(card) for card in box.first_cards[:2]}
            for hand in (hand for linked in self.linked_to(box) for hand in linked.hands):
                if any(id(hand.cards[index]) in dealt for index in hand.face_down):
                    hand.face_down.clear()
        alone = evolve(self, boxes=[box], dealer_natural=False, dealer_finished=True)
        alone.settle_insurance()
        alone.settle_what_is_certain()

    def settle_insurance(self) -> None:
        won = Award(Outcome.WIN, self.rules.insurance_pays)
        self._close_insurance(won if self.dealer_natural else LOSE)

    def void_what_is_open(self) -> None:
        self._close_insurance(VOID)
        for box in self.boxes:
            for name in list(box.side):
                self._pay(box, 0, name, box.bet.player, RefereedStake(box.side.pop(name)), VOID)
            for index, hand in enumerate(box.hands):
                if not hand.settled:
                    self._settle_hand(box, index, VOID, None)

    def _close_insurance(self, award: Award) -> None:
        for box in self.boxes:
            for player in list(box.insurance):
                self._pay(
                    box, 0, "insurance", player, RefereedStake(box.insurance.pop(player)), award
                )

    def _settle_side_bets(self, box: RefereedBox) -> None:
        for bet in self.rules.side_bets:
            if bet.name not in box.side or not self._cards_are_known(box, bet):
                continue
            cases = (False, True) if self.dealer_natural is None else (self.dealer_natural,)
            seen = (SideCards(box.first_cards, box.hands[0], self.dealer, case) for case in cases)
            lines, *others = {paid_lines(self.rules, bet, each) for each in seen}
            if not others:
                ratio = max(sum(line.pays for line in lines), -1) if lines else -1
                award = Award(outcome_by_sign(ratio), ratio, pay_lines=lines)
                stake = RefereedStake(box.side.pop(bet.name))
                self._pay(box, 0, bet.name, box.bet.player, stake, award)

    def _cards_are_known(self, box: RefereedBox, bet: SideBet) -> bool:
        groups, hand = groups_in(bet), box.hands[0]
        if self.dealer_finished or "dealer_hand" in groups:
            return self.dealer_finished
        if groups & AFTER_PLAY and (hand.state == "playing" or hand.face_down):
            return False
        lost_the_up_card = self.rules.dealer_up_cards and not self.dealer_face_up
        return not lost_the_up_card and all(linked.shown for linked in self.linked_to(box))

    def _award(self, hand: RefereedHand) -> Award | None:
        """How a hand ends, or ``None`` while that is uncertain."""
        rules = self.rules
        if hand.state == "playing" and not self.dealer_finished:
            return None
        if hand.state == "surrendered":
            if rules.surrender == "early" or self.dealer_natural is False:
                return Award(Outcome.SURRENDER)
            return LOSE if self.dealer_natural else None
        if is_bust(rules, hand.cards):
            capped = rules.dealer_natural_takes == "original" and (hand.split or hand.doubles)
            return None if capped and self.dealer_natural is None else LOSE
        ranked = next(iter(hand.classes(rules, rules.ranking)), None)
        if self.dealer_finished:
            winner = self._winner(hand, ranked)
        elif ranked and self._is_unbeatable(hand, ranked):
            winner = "player"
        else:
            return None
        if winner != "player":
            return PUSH if winner == "push" else LOSE
        return award_for_a_win(rules, hand)

    def _is_unbeatable(self, hand: RefereedHand, ranked: HandClass) -> bool:
        rules, ranking = self.rules, self.rules.ranking
        # A natural may rank by a higher class, which the dealer can share with or without one.
        cases = {ranked == NATURAL, hand.is_natural(rules) and self.dealer_natural is not False}
        wins_ties = all(tie_goes_to(rules, two_naturals=case) == "player" for case in cases)
        threats = ranking[: ranking.index(ranked) + (not wins_ties)]
        return not any(
            entry.dealer_too
            and (self.dealer_natural is not False or not is_only_a_natural(rules, entry))
            for entry in threats
        )

    def _winner(self, hand: RefereedHand, ranked: HandClass | None) -> str:
        rules = self.rules
        dealer_total = total_of(rules, self.dealer)
        if dealer_total > rules.target:
            return "push" if dealer_total == rules.dealer_pushes_on and not ranked else "player"
        dealer_ranked = next(iter(dealer_classes(rules, self.dealer, self.dealer_altered)), None)
        mine = self._strength(ranked, total_of(rules, hand.cards))
        theirs = self._strength(dealer_ranked, dealer_total)
        if mine == theirs:
            return tie_goes_to(
                rules, two_naturals=hand.is_natural(rules) and bool(self.dealer_natural)
            )
        return "player" if mine > theirs else "dealer"

    def _strength(self, ranked: HandClass | None, total: int) -> tuple[bool, int]:
        return (True, -self.rules.ranking.index(ranked)) if ranked else (False, total)

    def _settle_hand(
        self, box: RefereedBox, index: int, award: Award, caps: dict[str, Money] | None
    ) -> None:
        """``caps`` is what each bettor can still lose on this box, where that is limited."""
        hand = box.hands[index]
        hand.settled = True
        collected = multiple_collected(self.rules, self.dealer, self.dealer_altered)
        times = 1 if is_bust(self.rules, hand.cards) else collected
        for player, stake in hand.stakes.items():
            at_risk, due = stake.real, award
            if caps is not None and award == LOSE:
                at_risk, due = min(stake.real, caps[player]), LOSE if caps[player] else PUSH
                caps[player] -= at_risk
            self._pay(box, index, "main", player, stake, due, lost=at_risk * times)

    def _pay(
        self,
        box: RefereedBox,
        index: int,
        wager: str,
        player: str,
        stake: RefereedStake,
        award: Award,
        lost: Money | None = None,
    ) -> None:
        """``lost`` is what a loss costs, where that is not just the stake."""
        match award.outcome:
            case _ if award.ratio:
                back = stake.real + stake.whole * award.ratio
            case Outcome.SURRENDER:
                back = Fraction(stake.real, 2)
            case Outcome.LOSE:
                back = 0 if lost is None else stake.real - lost
            case _:
                back = stake.real
        back = round_down(self.rules, back)
        self.bankrolls[player] += back
        outcome, _, hand_class, lines = award
        net = back - stake.real
        if self.banker is not None:
            self.bankrolls[self.banker] -= net
        self.settlements.append(
            Settlement(box.index, index, wager, player, outcome, *stake, net, hand_class, lines)
        )
