"""Odds in mid-round, from the cards that one player has not seen."""

from fractions import Fraction

import numpy as np

from cardrules._engine.choices import price_of
from cardrules._engine.options import decision_in
from cardrules._engine.view import View, require_view
from cardrules._judging.dealer import Ending
from cardrules._judging.judge import HandState
from cardrules._judging.verdicts import insurance_verdict
from cardrules._values.action import Action, TurnKind
from cardrules._values.cards import CODES, cards_of
from cardrules._values.errors import UnsupportedRules, no_round
from cardrules._values.money import Money, simplest
from cardrules.analysis._arrays import Floats
from cardrules.analysis._checks import check_cap_is_shared_simply, check_shoe_lasts
from cardrules.analysis._game import StakedHand, StakeInBets, game_of
from cardrules.analysis._hands import ReachableHands
from cardrules.analysis._limits import unsupported
from cardrules.analysis._shoe import ShoeComposition
from cardrules.analysis._splits import Split
from cardrules.analysis._spots import MOVES

_ROUNDING = 1e-14
"""A chance below this is what floating point leaves of an impossibility."""


def action_values(view: View) -> dict[Action, float]:
    """Each legal action's expected result for the hand in turn, in opening bets.

    Later decisions are taken to be the best. For insurance the values are those of the insurance
    bet alone, so ``DECLINE`` is 0. The result is empty unless it is this player's turn.

    Raises ``UnsupportedRules`` if there is no exact answer.
    """
    require_view(view)
    if not view.legal_actions:
        return {}
    position = _Position(view)
    match position.turn.kind:
        case TurnKind.PLAY:
            values = position.playing_values(view.legal_actions)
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
        self.view, self.turn = view, view.turn
        self.box = view.boxes[view.turn.box]
        self.game = game_of(view.rules)
        groups = self.game.groups
        up = bytes(CODES[card] for card in view.dealer.cards if card)
        unseen = groups.count({CODES[card]: copies for card, copies in view.unseen.items()})
        self.shoe = ShoeComposition(self.game, unseen + groups.taken * groups.count(up), [up])
        self.nothing_held = np.zeros_like(unseen)[None]
        self.natural_odds = float(self.shoe.natural_odds(self.nothing_held)[0, 0, 0])
        playing = view.turn.kind in (TurnKind.PLAY, TurnKind.FOLLOW)
        self.peek_failed = playing and self.shoe.showing[0].peek_due
        self.chance = 1 - self.natural_odds * self.peek_failed
        """The chance, before any peek, that the round would get this far."""
        if self.chance < _ROUNDING:
            raise unsupported("shoe_too_short", "the unseen cards cannot explain the failed peek")

    def playing_values(self, legal: tuple[Action, ...]) -> dict[Action, float]:
        spot = StakedHand(self._hand(self._codes()), self._stake())
        hands = ReachableHands(self.shoe, [spot], self.nothing_held)
        check_shoe_lasts(self.shoe, hands.most_points() - spot.hand.facts.score.hard)
        values = dict(zip(MOVES, hands.play().move_values[0, 0], strict=True))
        if Action.SPLIT in legal:
            first, later = self._split_values(spot, self._codes(), len(self.box.hands))
            values[Action.SPLIT] = max(first + later)
        return values

    def early_surrender_values(self) -> dict[Action, float]:
        spot = StakedHand(self._hand(self._codes()))
        legal = self.game.opening_actions(spot, self.shoe.showing[0].ace_up) or (Action.STAND,)
        values = self.playing_values(legal)
        natural = self.shoe.ended_by_natural([spot], self.nothing_held)[0, 0]
        return {
            Action.SURRENDER: self.game.against_natural(spot.surrendered()),
            Action.DECLINE: natural + max(values[action] for action in legal),
        }

    def insurance_values(self) -> dict[Action, float]:
        rules, opening_bet = self.view.rules, self._opening_bet()
        amount = price_of(decision_in(self.view, self.turn), Action.INSURE).cost
        won, lost = (insurance_verdict(rules, natural).per_real for natural in (True, False))
        per_unit = self.natural_odds * won + (1 - self.natural_odds) * lost
        return {Action.INSURE: per_unit * amount / opening_bet, Action.DECLINE: 0}

    def following_values(self) -> dict[Action, float]:
        """For a back bettor, just after the owner has split or doubled."""
        stake, codes = self._stake(), self._codes()
        if len(codes) == 1:
            codes += self._codes(self.turn.hand_index + 1)
            pair = StakedHand(self._hand(codes), stake)
            first, later = self._split_values(pair, codes, len(self.box.hands) - 1)
            return {Action.FOLLOW: max(first + later), Action.DECLINE: max(first)}
        followed = StakedHand(self._hand(codes, self.turn.hand.doubles - 1), stake).doubled()
        return {
            Action.FOLLOW: self._value_after_card(followed),
            Action.DECLINE: self._value_after_card(followed._replace(stake=stake)),
        }

    def _value_after_card(self, spot: StakedHand) -> float:
        groups = self.game.groups
        starts = [spot.after(groups.example[kind]) for kind in groups.kinds]
        hands = ReachableHands(self.shoe, starts, groups.taken * groups.one_card[groups.kinds])
        check_shoe_lasts(self.shoe, hands.most_points() - spot.hand.facts.score.hard)
        held = self.nothing_held.repeat(len(starts), axis=0)
        chances = self.shoe.chances(held, np.array(groups.kinds))[:, 0]
        return float(np.sum(chances * hands.play().values[hands.starts]))

    def _split_values(
        self, pair: StakedHand, codes: bytes, hands_in_box: int
    ) -> tuple[Floats, Floats]:
        """By plan: the value of the first hand, and that of all the others."""
        groups = self.game.groups
        shoe = ShoeComposition(
            self.game, self.shoe.cards + groups.taken * groups.count(codes), self.shoe.ups
        )
        split = Split(shoe, pair, codes[0], hands_in_box)
        check_shoe_lasts(shoe, split.most_points())
        check_cap_is_shared_simply(split)
        values = split.values(split.hands.play().moves)
        first, second = (groups.kind_of[code] for code in codes)
        return values.first_hand[first][:, 0], values.later_hands[second][:, 0]

    def _codes(self, hand_index: int | None = None) -> bytes:
        hand = self.turn.hand if hand_index is None else self.box.hands[hand_index]
        return bytes(CODES[card] for card in hand.cards if card)

    def _hand(self, codes: bytes, doubles: int | None = None) -> HandState:
        hand = self.turn.hand
        doubles = hand.doubles if doubles is None else doubles
        return self.game.judge.hand_of(cards_of(codes), split=hand.from_split, doubles=doubles)

    def _opening_bet(self) -> Money:
        return self.box.bet.behind.get(self.turn.player, self.box.bet.amount)

    def _stake(self) -> StakeInBets:
        stake = decision_in(self.view, self.turn).stake
        real, free = stake.real, stake.free
        bet = Fraction(self._opening_bet())
        allowance = 1 if self.turn.hand_index == 0 else 0
        return StakeInBets(simplest(real / bet), simplest(free / bet), allowance)
