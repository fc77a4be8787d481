"""A view in the analyser's terms: the unseen cards, and the hand in turn with its stake."""

from fractions import Fraction

import numpy as np

from cardrules._engine.choices import price_of
from cardrules._engine.hands import Hand
from cardrules._engine.options import decision_in
from cardrules._engine.view import View, has_effects, story_of
from cardrules._judging.judge import HandState
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import CODES, Card, cards_of
from cardrules._values.errors import UnsupportedRules, no_round
from cardrules._values.money import Money, simplest
from cardrules.analysis._checks import check_shoe_lasts
from cardrules.analysis._game import StakedHand, StakeInBets, game_of
from cardrules.analysis._least_total import least_total
from cardrules.analysis._limits import unsupported
from cardrules.analysis._shoe import ShoeComposition

ROUNDING = 1e-14
"""A chance below this is what floating point leaves of an impossibility."""
_AFTER_PEEK = (TurnKind.SWITCH, TurnKind.REDRAW, TurnKind.PLAY)


class Position:
    """Amounts are in opening bets."""

    def __init__(self, view: View) -> None:
        if view.turn is None:
            raise no_round("the dealer has no hand to play out: deal first", view.player)
        if view.banker is not None and view.rules.banker_chooses:
            raise UnsupportedRules(
                "banker_chooses",
                "no exact answer, because the banker chooses when to draw: "
                "there are odds only against the house, or with banker_chooses=False",
            )
        if has_effects(view):
            raise UnsupportedRules(
                "effect_used",
                "no exact answer, because an effect has shown or changed cards since the shuffle: "
                "there are odds again after the next one, and a chart still plays",
            )
        self.view, self.turn = view, view.turn
        self.box = view.boxes[view.turn.box]
        self.game = game_of(view.rules)
        groups = self.game.groups
        up = bytes(CODES[card] for card in view.dealer.cards if card)
        unseen = groups.count({CODES[card]: copies for card, copies in view.unseen.items()})
        self.shoe = ShoeComposition(self.game, unseen + groups.taken * groups.count(up), [up])
        self.nothing_held = np.zeros_like(unseen)[None]
        self.natural_odds = float(self.shoe.natural_odds(self.nothing_held).sum())
        hand = view.turn.hand
        self.follows_raise = not (hand.from_split or hand.doubles)
        after_peek = view.turn.kind in _AFTER_PEEK or (
            view.turn.kind is TurnKind.FOLLOW and not self.follows_raise
        )
        self.peek_failed = after_peek and self.shoe.showing[0].peek_due
        self.chance = 1 - self.natural_odds * self.peek_failed
        """The chance, before any peek, that the round would get this far."""
        if self.chance < ROUNDING:
            raise unsupported("shoe_too_short", "the unseen cards cannot explain the failed peek")

    def shoe_with(self, codes: bytes) -> ShoeComposition:
        groups = self.game.groups
        cards = self.shoe.cards + groups.taken * groups.count(codes)
        return ShoeComposition(self.game, cards, self.shoe.ups)

    def check_lasts(self, shoe: ShoeComposition, points_drawn: int) -> None:
        boxes = 2 if self.turn.kind is TurnKind.SWITCH else 1
        check_shoe_lasts(shoe, boxes * points_drawn)

    def points(self, spot: StakedHand) -> int:
        return least_total(self.view.rules, spot.hand.facts)

    def codes(self, hand_index: int | None = None) -> bytes:
        return codes_in(self.turn.hand if hand_index is None else self.box.hands[hand_index])

    def hand(self, codes: bytes, doubles: int | None = None) -> HandState:
        hand = self.turn.hand
        doubles = hand.doubles if doubles is None else doubles
        return self.game.judge.hand_of(
            cards_of(codes), split=hand.from_split, doubles=doubles, altered=hand.altered
        )

    def _in_bets(self, amount: Money) -> Money:
        return simplest(amount / Fraction(self._opening_bet()))

    def _opening_bet(self) -> Money:
        return self.box.bet.behind.get(self.turn.player, self.box.bet.amount)

    def cost(self, action: Action) -> Money:
        return self._in_bets(price_of(decision_in(self.view, self.turn), action).cost)

    def stake(self) -> StakeInBets:
        rules, turn = self.view.rules, self.turn
        stake, bet = decision_in(self.view, turn).stake, self._in_bets(self._opening_bet())
        if rules.max_raise:
            stakes = story_of(self.view).boxes[turn.box][turn.hand_index].stakes
            bet = self._in_bets(next(each.bet for each in stakes if each.player == turn.player))
        double = None
        if rules.max_double_bets:
            last = stake.last_double and self._in_bets(stake.last_double)
            double = (last or rules.max_double_bets * bet) if turn.player == self.box.owner else 0
        allowance = 0 if self._cap_is_spent() else bet
        return StakeInBets(self._in_bets(stake.real), self._in_bets(stake.free), allowance, double)

    def _cap_is_spent(self) -> bool:
        """Whether an earlier hand of the box would pay all that a natural may take."""
        if not (self.turn.hand_index and self.game.caps_losses):
            return False
        naturals = [ending for ending in self.game.endings.all if ending.natural]
        earlier = self.box.hands[: self.turn.hand_index]
        told = story_of(self.view).boxes[self.turn.box]
        at_risk = (
            self.game.judge.hand_of(hand.cards, split=True, doubles=hand.doubles)
            for hand, story in zip(earlier, told, strict=False)
            if hand.stake and not story.settled
        )
        return any(hand.against[natural].capped for hand in at_risk for natural in naturals)

    def linked_stake(self, box: int) -> StakeInBets:
        bet = self._in_bets(self.view.boxes[box].hands[0].stake)
        return StakeInBets(bet, 0, bet, bet * (self.view.rules.max_double_bets or 0))


def codes_in(hand: Hand[Card | None]) -> bytes:
    return bytes(CODES[card] for card in hand.cards if card)
