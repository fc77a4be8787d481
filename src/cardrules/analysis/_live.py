"""Odds in mid-round, from the cards that one player has not seen."""

from fractions import Fraction

import numpy as np

from cardrules._engine.choices import price_of
from cardrules._engine.hands import Hand
from cardrules._engine.options import decision_in
from cardrules._engine.view import View, has_effects, require_view, story_of
from cardrules._judging.dealer import Ending
from cardrules._judging.judge import HandState
from cardrules._judging.verdicts import insurance_verdict
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import CODES, Card, cards_of
from cardrules._values.errors import UnsupportedRules, no_round
from cardrules._values.money import Money, simplest
from cardrules.analysis._arrays import Floats
from cardrules.analysis._checks import check_cards_to_deal, check_shoe_lasts
from cardrules.analysis._deals import Deals
from cardrules.analysis._game import StakedHand, StakeInBets, game_of
from cardrules.analysis._hands import ReachableHands
from cardrules.analysis._least_total import least_total
from cardrules.analysis._limits import unsupported
from cardrules.analysis._round import Round
from cardrules.analysis._shared_cap import refuse_shared_cap, with_cap
from cardrules.analysis._shoe import ShoeComposition
from cardrules.analysis._splits import Split
from cardrules.analysis._spots import ACTIONS, MOVES
from cardrules.analysis._switch import check_no_raise_before_switch

_ROUNDING = 1e-14
"""A chance below this is what floating point leaves of an impossibility."""
_AFTER_PEEK = (TurnKind.SWITCH, TurnKind.REDRAW, TurnKind.PLAY)


def action_values(view: View) -> dict[Action, float]:
    """Each legal action's expected result for the hand in turn, in opening bets.

    Later decisions are taken to be the best. For insurance the values are those of the insurance
    bet alone, so ``DECLINE`` is 0, and for a switch those of both boxes together. The result is
    empty unless it is this player's turn.

    Raises ``UnsupportedRules`` if there is no exact answer.
    """
    require_view(view)
    if not view.legal_actions:
        return {}
    position = _Position(view)
    match position.turn.kind:
        case TurnKind.PLAY:
            values = position.playing_values(view.legal_actions)
        case TurnKind.RAISE:
            values = position.raising_values()
        case TurnKind.SWITCH:
            values = position.switching_values()
        case TurnKind.REDRAW:
            values = position.redrawing_values()
        case TurnKind.EARLY_SURRENDER:
            values = position.early_surrender_values()
        case TurnKind.INSURANCE:
            values = position.insurance_values()
        case TurnKind.FOLLOW:
            values = position.following_values()
    return {action: float(values[action] / position.chance) for action in view.legal_actions}


def dealer_odds(view: View) -> dict[int | str, float]:
    """The chance of each way that the dealer's hand can end, were it drawn out.

    A key is a total, a hand class's name such as ``"natural"``, or ``"bust"``. What cannot happen,
    such as a natural after a peek, is left out.

    Raises ``IllegalAction`` between rounds, and ``UnsupportedRules`` if there is no exact answer.
    """
    require_view(view)
    position = _Position(view)
    shoe, ranking = position.shoe, view.rules.ranking
    check_shoe_lasts(shoe, points_drawn=0)

    def name(ending: Ending) -> int | str:
        if ending.tier < len(ranking):
            return ranking[ending.tier].name
        return "bust" if ending.bust else ending.total

    odds: dict[int | str, float] = {}
    chances = shoe.dealer_odds(position.nothing_held)[0, 0, 0]
    for ending, chance in zip(shoe.game.endings.all, chances, strict=True):
        if chance > _ROUNDING and not (ending.natural and position.peek_failed):
            odds[name(ending)] = odds.get(name(ending), 0) + float(chance / position.chance)
    return odds


class _Position:
    """A view in the analyser's terms. Its values are still to be divided by ``chance``."""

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
        self._follows_raise = not (hand.from_split or hand.doubles)
        after_peek = view.turn.kind in _AFTER_PEEK or (
            view.turn.kind is TurnKind.FOLLOW and not self._follows_raise
        )
        self.peek_failed = after_peek and self.shoe.showing[0].peek_due
        self.chance = 1 - self.natural_odds * self.peek_failed
        """The chance, before any peek, that the round would get this far."""
        if self.chance < _ROUNDING:
            raise unsupported("shoe_too_short", "the unseen cards cannot explain the failed peek")

    def playing_values(self, legal: tuple[Action, ...]) -> dict[Action, float]:
        stake = self._stake()
        if self.view.rules.max_double_bets and Action.DOUBLE in legal:
            stake = stake._replace(double=self._cost(Action.DOUBLE))
        return self._action_values(
            StakedHand(self._hand(self._codes()), stake), self._codes(), legal
        )

    def raising_values(self) -> dict[Action, float]:
        value = self._value_of_first_card()
        return {Action.ACCEPT: value * (1 + self._cost(Action.ACCEPT)), Action.DECLINE: value}

    def switching_values(self) -> dict[Action, float]:
        boxes, judge = (self.turn.box, self.turn.box + 1), self.game.judge
        one, other = (_codes_of(self.view.boxes[box].hands[0]) for box in boxes)

        def value(hands: tuple[bytes, bytes], *, altered: bool) -> float:
            spots = [
                StakedHand(judge.hand_of(cards_of(codes), altered=altered), self._linked_stake(box))
                for box, codes in zip(boxes, hands, strict=True)
            ]
            return sum(map(self._value_before_play, spots, hands))

        return {
            Action.ACCEPT: value((one[:1] + other[1:], other[:1] + one[1:]), altered=True),
            Action.DECLINE: value((one, other), altered=False),
        }

    def redrawing_values(self) -> dict[Action, float]:
        spot = StakedHand(self._hand(self._codes()), self._stake())
        values = {Action.DECLINE: self._value_of_playing(spot, self._codes())}
        if spot.hand.may_redraw:
            values[Action.ACCEPT] = self._value_of_redrawing(spot.stake)
        return values

    def early_surrender_values(self) -> dict[Action, float]:
        spot = StakedHand(self._hand(self._codes()), self._stake())
        natural = self.shoe.ended_by_natural([spot], self.nothing_held)[0, 0]
        return {
            Action.SURRENDER: self.game.against_natural(spot.surrendered()),
            Action.DECLINE: natural + self._value_before_play(spot, self._codes()),
        }

    def insurance_values(self) -> dict[Action, float]:
        rules = self.view.rules
        won, lost = (insurance_verdict(rules, natural).per_real for natural in (True, False))
        per_unit = self.natural_odds * won + (1 - self.natural_odds) * lost
        return {Action.INSURE: per_unit * self._cost(Action.INSURE), Action.DECLINE: 0}

    def following_values(self) -> dict[Action, float]:
        """For a back bettor, just after the owner has raised, split or doubled."""
        if self._follows_raise:
            value = self._value_of_first_card()
            return {Action.FOLLOW: 2 * value, Action.DECLINE: value}
        stake, codes = self._stake(), self._codes()
        if len(codes) == 1 and self.turn.hand.from_split:
            codes += self._codes(self.turn.hand_index + 1)
            pair = StakedHand(self._hand(codes), stake)
            split, first, later = self._split_values(pair, codes, len(self.box.hands) - 1)
            split.check_is_whole()
            if split.cap_passes_on:
                raise refuse_shared_cap()
            return {Action.FOLLOW: max(first + later), Action.DECLINE: max(first)}
        followed = StakedHand(self._hand(codes, self.turn.hand.doubles - 1), stake).doubled()
        return {
            Action.FOLLOW: self._value_after_card(followed),
            Action.DECLINE: self._value_after_card(followed._replace(stake=stake)),
        }

    def _action_values(
        self, spot: StakedHand, codes: bytes, legal: tuple[Action, ...]
    ) -> dict[Action, float]:
        if len(codes) == 1 and self.view.rules.max_hands > 1:
            return self._lone_card_values(spot.stake, codes)
        hands = ReachableHands(self.shoe, [spot], self.nothing_held)
        self._check_lasts(self.shoe, hands.most_points() - self._points(spot))
        values = dict(zip(MOVES, hands.play().move_values[0, 0], strict=True))
        if Action.SPLIT in legal:
            split, first, later = self._split_values(spot, codes, len(self.box.hands))
            pair = tuple(self.game.groups.kind_of[code] for code in codes)
            by_plan, no_rival = (first + later)[None], np.array([-np.inf])
            values[Action.SPLIT] = with_cap(
                split, split.best_moves(), pair, by_plan, no_rival
            ).max()
            if max(values, key=values.__getitem__) is Action.SPLIT:
                split.check_is_whole()
        return values

    def _lone_card_values(self, stake: StakeInBets, codes: bytes) -> dict[Action, float]:
        """Where the next card may make a pair to split."""
        empty = StakedHand(self.game.judge.empty_hand, stake)
        deals = Deals(self._shoe_with(codes), empty, first=self.game.groups.kind_of[codes[0]])
        self._check_lasts(deals.shoe, deals.most_points())
        return dict(zip(ACTIONS, deals.played(None).options[0, 0], strict=True))

    def _value_of_playing(self, spot: StakedHand, codes: bytes) -> float:
        legal = self.game.opening_actions(spot, self.shoe.showing[0].ace_up) or (Action.STAND,)
        values = self._action_values(spot, codes, legal)
        return max(values[action] for action in legal)

    def _value_before_play(self, spot: StakedHand, codes: bytes) -> float:
        value = self._value_of_playing(spot, codes)
        if self.view.rules.redraw_on and spot.hand.may_redraw:
            return max(value, self._value_of_redrawing(spot.stake))
        return value

    def _value_of_redrawing(self, stake: StakeInBets) -> float:
        check_cards_to_deal(self.game, self.shoe.cards)
        deals = Deals(
            self.shoe, StakedHand(self.game.judge.empty_altered_hand, stake), redrawn=True
        )
        self._check_lasts(self.shoe, deals.most_points())
        return float(np.sum(deals.chances * deals.values(None)))

    def _value_of_first_card(self) -> float:
        """The whole round's, for the stake as it is before this player raises."""
        check_no_raise_before_switch(self.view.rules)
        kind_of, codes = self.game.groups.kind_of, self._codes()
        shown = tuple(kind_of[code] for code in self.shoe.ups[0])
        cards = self._shoe_with(codes).cards
        played = Round(self.game, cards, self._stake(), kind_of[codes[0]], shown)
        self._check_lasts(played.shoe, played.deals.most_points())
        return float(np.sum(played.chances * played.values(None)))

    def _value_after_card(self, spot: StakedHand) -> float:
        groups = self.game.groups
        starts = [spot.after(groups.example[kind]) for kind in groups.kinds]
        hands = ReachableHands(self.shoe, starts, groups.taken * groups.one_card[groups.kinds])
        self._check_lasts(self.shoe, hands.most_points() - self._points(spot))
        held = self.nothing_held.repeat(len(starts), axis=0)
        chances = self.shoe.chances(held, np.array(groups.kinds))[:, 0]
        return float(np.sum(chances * hands.play().values[hands.starts]))

    def _split_values(
        self, pair: StakedHand, codes: bytes, hands_in_box: int
    ) -> tuple[Split, Floats, Floats]:
        """The split, and by plan the value of the first hand and that of all the others."""
        groups, shoe = self.game.groups, self._shoe_with(codes)
        split = Split(shoe, pair, codes[0], hands_in_box)
        self._check_lasts(shoe, split.most_points())
        values = split.values(split.best_moves())
        first, second = (groups.kind_of[code] for code in codes)
        return split, values.first_hand[first][:, 0], values.later_hands[second][:, 0]

    def _shoe_with(self, codes: bytes) -> ShoeComposition:
        groups = self.game.groups
        cards = self.shoe.cards + groups.taken * groups.count(codes)
        return ShoeComposition(self.game, cards, self.shoe.ups)

    def _check_lasts(self, shoe: ShoeComposition, points_drawn: int) -> None:
        boxes = 2 if self.turn.kind is TurnKind.SWITCH else 1
        check_shoe_lasts(shoe, boxes * points_drawn)

    def _points(self, spot: StakedHand) -> int:
        return least_total(self.view.rules, spot.hand.facts)

    def _codes(self, hand_index: int | None = None) -> bytes:
        return _codes_of(self.turn.hand if hand_index is None else self.box.hands[hand_index])

    def _hand(self, codes: bytes, doubles: int | None = None) -> HandState:
        hand = self.turn.hand
        doubles = hand.doubles if doubles is None else doubles
        return self.game.judge.hand_of(
            cards_of(codes), split=hand.from_split, doubles=doubles, altered=hand.altered
        )

    def _in_bets(self, amount: Money) -> Money:
        return simplest(amount / Fraction(self._opening_bet()))

    def _opening_bet(self) -> Money:
        return self.box.bet.behind.get(self.turn.player, self.box.bet.amount)

    def _cost(self, action: Action) -> Money:
        return self._in_bets(price_of(decision_in(self.view, self.turn), action).cost)

    def _stake(self) -> StakeInBets:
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
        naturals = [ending for ending in self.game.endings.all if ending.natural]
        earlier = (
            self.game.judge.hand_of(hand.cards, split=True, doubles=hand.doubles)
            for hand in self.box.hands[: self.turn.hand_index]
        )
        return any(hand.against[natural].capped for hand in earlier for natural in naturals)

    def _linked_stake(self, box: int) -> StakeInBets:
        bet = self._in_bets(self.view.boxes[box].hands[0].stake)
        return StakeInBets(bet, 0, bet, bet * (self.view.rules.max_double_bets or 0))


def _codes_of(hand: Hand[Card | None]) -> bytes:
    return bytes(CODES[card] for card in hand.cards if card)
