"""A side bet as a state machine: what its lines still ask, once some cards are dealt.

Cards go to the box or to the dealer, and only while some line needs them. The box's third card is
dealt whether or not it is drawn, since a card that nobody looks at changes no odds.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from cardrules._judging.allowed_actions import asks_early_surrender
from cardrules._judging.facts import Facts, count_of, pairs_as
from cardrules._judging.judge import Judge
from cardrules._judging.matching import Pattern, count_fits, is_met, pattern_after, pattern_of
from cardrules._judging.side_bets import SideBetCards, side_verdict
from cardrules._judging.verdicts import Verdict
from cardrules._rules.conditions import Conditions
from cardrules._rules.scoring import counts_as_ace, points_of
from cardrules._rules.side_bet import CARDS_LOOKED_AT, PayLine, SideBet
from cardrules._values.action import Action
from cardrules._values.cards import Card, Rank
from cardrules.analysis._chart.cells import Grid, choose, column_of, surrenders_early
from cardrules.analysis._chart.offers import redraws
from cardrules.analysis._model.dealer import takes_a_card


class Features(NamedTuple):
    """What can matter about the cards to come. It only ever shrinks as cards are dealt."""

    patterns: frozenset[Pattern] = frozenset()
    points: bool = False
    pairs: bool = False

    def joined(self, other: "Features") -> "Features":
        return Features(
            patterns=self.patterns | other.patterns,
            points=self.points or other.points,
            pairs=self.pairs or other.pairs,
        )

    def of(self, judge: Judge, card: Card) -> Hashable:
        """Return a key that two cards share only if either will do as well as the other."""
        rules, is_ace = judge.rules, card.rank is Rank.ACE
        return (
            tuple(pattern_after(pattern, card) for pattern in self.patterns),
            self.points and (points_of(rules, card), counts_as_ace(rules, card), is_ace),
            self.pairs and pairs_as(rules, card),
        )


class _Open(NamedTuple):
    """A question that the cards so far do not answer."""

    needs_dealer: bool
    """It says who must get the next card."""
    so_far: Hashable
    features: Features


class Dealt(NamedTuple):
    """The codes of the cards so far."""

    box: bytes = b""
    dealer: bytes = b""


class SideBetState:
    """All the deals that a bet cannot tell apart, whatever comes next. ``dealt`` is one of them."""

    def __init__(self, dealt: Dealt, questions: list[_Open], dealer_first: bool) -> None:
        self.dealt = dealt
        self.is_settled = not questions
        # The bet's own cards come first, since they decide most lines.
        self._needs_dealer = (any if dealer_first else all)(q.needs_dealer for q in questions)
        self.features = Features()
        for question in questions:
            self.features = self.features.joined(question.features)

    def with_card(self, code: int) -> Dealt:
        box, dealer, card = *self.dealt, bytes([code])
        return Dealt(box, dealer + card) if self._needs_dealer else Dealt(box + card, dealer)


class SideBetStates:
    """The states of one bet. Only a bet on ``first_three`` needs a ``chart``."""

    def __init__(self, judge: Judge, bet: SideBet, chart: Grid | None) -> None:
        self._judge, self._bet, self._chart = judge, bet, chart
        self._states: dict[Hashable, SideBetState] = {}

    def of(self, dealt: Dealt) -> SideBetState:
        bet = self._bet
        times = range(2 if bet.looks_at == "each_with_up_card" else 1)
        lines = tuple(self._on_line(line, dealt, at) for line in bet.lines for at in times)
        if (key := (lines, *map(len, dealt))) not in self._states:
            questions = [each for line in lines for each in line or ()]
            self._states[key] = SideBetState(dealt, questions, bet.looks_at == "dealer_hand")
        return self._states[key]

    def verdict(self, settled: SideBetState) -> Verdict:
        """Any cards will do in place of those that were not needed."""
        judge, (box, dealer) = self._judge, settled.dealt
        if len(box) == 3 and self._draws_a_third(settled.dealt) is False:
            box = box[:2]
        spare = judge.deck.cards[:1]
        seen = SideBetCards(
            first_cards=judge.deck.cards_of(box.ljust(2, spare)),
            dealer=judge.deck.cards_of(dealer or spare),
            dealer_natural=judge.dealer_of(dealer).natural,
        )
        return side_verdict(judge.rules, self._bet, seen)

    def _on_line(self, line: PayLine, dealt: Dealt, at: int) -> tuple[_Open, ...] | None:
        """Return what is still open of a line, or ``None`` if it cannot match."""
        answers = []
        for answer in self._answers(line, dealt, at):
            if answer is False:
                return None
            answers.append(answer)
        return tuple(answer for answer in answers if isinstance(answer, _Open))

    def _answers(self, line: PayLine, dealt: Dealt, at: int) -> Iterator[bool | _Open]:
        yield self._on_group(line, self._bet.looks_at, dealt, at)
        yield from (self._on_group(each, each.looks_at, dealt, at) for each in line.also)
        if line.dealer_natural is not None:
            natural = self._dealer_natural(dealt.dealer)
            if isinstance(natural, _Open):
                yield natural._replace(so_far=(natural.so_far, line.dealer_natural))
            else:
                yield natural == line.dealer_natural

    def _on_group(self, wanted: Conditions, group: str, dealt: Dealt, at: int) -> bool | _Open:
        box, dealer = dealt
        if group == "first_three":
            return self._on_first_three(wanted, dealt)
        if group == "dealer_hand":
            hand = self._judge.dealer_of(dealer)
            answer = self._on_cards(wanted, dealer, are_all=not takes_a_card(hand))
            if isinstance(answer, bool):
                return answer
            return _Open(True, (answer.so_far, hand), answer.features.joined(_of_hand(hand.facts)))
        own = {"each_with_up_card": box[at : at + 1], "up_card": b""}.get(group, box[:2])
        up = b"" if group == "first_two" else dealer[:1]
        has_own = len(box) >= 2 or group == "up_card"
        codes = own + up if has_own else own
        answer = self._on_cards(wanted, codes, are_all=len(codes) == CARDS_LOOKED_AT[group][1])
        if isinstance(answer, bool):
            return answer
        return _Open(has_own, (answer.so_far, up), answer.features)

    def _on_first_three(self, wanted: Conditions, dealt: Dealt) -> bool | _Open:
        box = dealt.box
        of_three = self._on_cards(wanted, box, are_all=len(box) == 3)
        if len(box) < 3 and isinstance(of_three, bool):
            return of_three
        of_two = self._on_cards(wanted, box[:2], are_all=len(box) >= 2)
        if len(box) == 3 and of_two == of_three:
            return of_two
        draws = self._draws_a_third(dealt)
        if isinstance(draws, bool):
            return of_three if draws else of_two
        if isinstance(of_three, bool):
            return draws._replace(so_far=(draws.so_far, of_three))
        so_far = draws.so_far, of_three.so_far
        return _Open(False, so_far, draws.features.joined(of_three.features))

    def _on_cards(self, wanted: Conditions, codes: bytes, are_all: bool) -> bool | _Open:
        judge, codes = self._judge, codes[: wanted.first]
        pattern = pattern_of(wanted)
        for card in judge.deck.cards_of(codes):
            if (rest := pattern_after(pattern, card)) is None:
                return False
            pattern = rest
        if len(codes) > (wanted.card_counts[1] or len(codes)):
            return False
        facts = judge.dealer_of(codes).facts
        if are_all or len(codes) == wanted.first:
            count = count_of(judge.rules, facts)._replace(cards=len(codes))
            return is_met(pattern) and count_fits(wanted, count)
        asked = wanted.soft, wanted.bust, wanted.natural
        points = wanted.asks_for_a_total or asked != (None,) * len(asked)
        so_far = wanted, pattern, points and facts._replace(patterns=())
        return _Open(False, so_far, Features(frozenset([pattern]), points))

    def _dealer_natural(self, dealer: bytes) -> bool | _Open:
        hand = self._judge.dealer_of(dealer)
        if len(dealer) < 2 and takes_a_card(hand) and self._judge.showing[dealer].natural_possible:
            return _Open(True, hand, _of_hand(hand.facts))
        return hand.natural

    def _draws_a_third(self, dealt: Dealt) -> bool | _Open:
        """Say whether the box gets another card, by a hit, a double, a split or a redraw."""
        judge, chart, rules = self._judge, self._chart, self._judge.rules
        assert chart
        hand = judge.hand_of(judge.deck.cards_of(dealt.box[:2]))
        up = dealt.dealer[: rules.dealer_up_cards]
        showing, natural = judge.showing[up], self._dealer_natural(dealt.dealer)
        features = natural.features if isinstance(natural, _Open) else Features(points=True)
        dealer = column_of(rules, up), showing, natural, len(dealt.dealer) < 2 and dealt.dealer
        if len(dealt.box) < 2:
            features = features.joined(_of_hand(hand.facts))._replace(pairs=True)
            return _Open(False, (hand, dealer), features)
        if hand.ended:
            return False
        if len(up) < rules.dealer_up_cards:
            return _Open(True, (hand, dealer), features)

        asked = asks_early_surrender(
            rules, hand.facts, ace_up=showing.ace_up, peek_due=showing.peek_due
        )
        if asked and surrenders_early(chart, hand, up):
            return False
        legal = hand.actions[judge.situations[1, showing.ace_up]] or (Action.STAND,)
        action = legal[0] if len(legal) == 1 else choose(chart, hand, up, legal)
        is_redrawn = bool(rules.redraw_on) and hand.may_redraw and redraws(chart, hand, up)
        if action in (Action.STAND, Action.SURRENDER) and not is_redrawn:
            return False
        if not showing.natural_known:
            return True
        return natural if isinstance(natural, _Open) else not natural


def _of_hand(facts: Facts) -> Features:
    """Return what decides when this hand ends."""
    return Features(frozenset(pattern for _, pattern in facts.patterns), points=True)
