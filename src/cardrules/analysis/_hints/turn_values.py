"""What each answer to each kind of turn is worth."""

import numpy as np

from cardrules._judging.verdicts import insurance_verdict
from cardrules._values.action import Action, TurnKind
from cardrules.analysis._hints.foresight import Foresight
from cardrules.analysis._hints.position import Position
from cardrules.analysis._model.arrays import Floats
from cardrules.analysis._model.game import StakedHand, StakeInBets
from cardrules.analysis._model.known_cards import refuse_effect
from cardrules.analysis._model.spots import ACTIONS, MOVES
from cardrules.analysis._play.deals import Deals
from cardrules.analysis._play.decisions import Decisions
from cardrules.analysis._play.hands import ReachableHands
from cardrules.analysis._play.round import Round
from cardrules.analysis._play.shared_cap import refuse_shared_cap, with_cap
from cardrules.analysis._play.splits import Split
from cardrules.analysis._play.switch import check_no_raise_before_switch


class TurnValues:
    """The values are still to be divided by the position's ``chance``."""

    def __init__(self, position: Position) -> None:
        self._at = position
        if position.story:
            _check_effects_allow(position)

    def playing_values(self, legal: tuple[Action, ...]) -> dict[Action, float]:
        stake = self._at.stake()
        if self._at.view.rules.max_double_bets and Action.DOUBLE in legal:
            stake = stake._replace(double=self._at.cost(Action.DOUBLE))
        return self._action_values(
            StakedHand(self._at.hand(self._at.codes()), stake), self._at.codes(), legal
        )

    def raising_values(self) -> dict[Action, float]:
        value = self._value_of_first_card()
        return {Action.ACCEPT: value * (1 + self._at.cost(Action.ACCEPT)), Action.DECLINE: value}

    def switching_values(self) -> dict[Action, float]:
        boxes, judge = (self._at.turn.box, self._at.turn.box + 1), self._at.game.judge
        kept = [self._at.view.boxes[box].hands[0] for box in boxes]
        one, other = map(self._at.codes_in, kept)

        def value(hands: tuple[bytes, bytes], are_altered: list[bool]) -> float:
            spots = [
                StakedHand(
                    judge.hand_of(judge.deck.cards_of(codes), altered=altered),
                    self._at.linked_stake(box),
                )
                for box, codes, altered in zip(boxes, hands, are_altered, strict=True)
            ]
            return sum(map(self._value_before_play, spots, hands))

        return {
            Action.ACCEPT: value((one[:1] + other[1:], other[:1] + one[1:]), [True, True]),
            Action.DECLINE: value((one, other), [hand.altered for hand in kept]),
        }

    def redrawing_values(self) -> dict[Action, float]:
        spot = StakedHand(self._at.hand(self._at.codes()), self._at.stake())
        values = {Action.DECLINE: self._value_of_playing(spot, self._at.codes())}
        if spot.hand.may_redraw:
            values[Action.ACCEPT] = self._value_of_redrawing(spot.stake)
        return values

    def early_surrender_values(self) -> dict[Action, float]:
        spot = StakedHand(self._at.hand(self._at.codes()), self._at.stake())
        natural = self._at.shoe.ended_by_natural([spot], self._at.nothing_held)[0, 0]
        return {
            Action.SURRENDER: self._at.game.against_natural(spot.surrendered()),
            Action.DECLINE: natural + self._value_before_play(spot, self._at.codes()),
        }

    def insurance_values(self) -> dict[Action, float]:
        rules = self._at.view.rules
        won, lost = (insurance_verdict(rules, natural).per_real for natural in (True, False))
        per_unit = self._at.natural_odds * won + (1 - self._at.natural_odds) * lost
        return {Action.INSURE: per_unit * self._at.cost(Action.INSURE), Action.DECLINE: 0}

    def following_values(self) -> dict[Action, float]:
        """For a back bettor, just after the owner has raised, split or doubled."""
        if self._at.follows_raise:
            value = self._value_of_first_card()
            return {Action.FOLLOW: 2 * value, Action.DECLINE: value}
        stake, codes = self._at.stake(), self._at.codes()
        if len(codes) == 1 and self._at.turn.hand.from_split:
            codes += self._at.codes(self._at.turn.hand_index + 1)
            pair = StakedHand(self._at.hand(codes), stake)
            split, first, later = self._split_values(pair, codes, len(self._at.box.hands) - 1)
            split.check_is_whole()
            if split.cap_passes_on:
                raise refuse_shared_cap()
            return {Action.FOLLOW: max(first + later), Action.DECLINE: max(first)}
        followed = StakedHand(self._at.hand(codes, self._at.turn.hand.doubles - 1), stake).doubled()
        ahead = Foresight(self._at)
        return {
            Action.FOLLOW: ahead.value_after_card(followed),
            Action.DECLINE: ahead.value_after_card(followed._replace(stake=stake)),
        }

    def _action_values(
        self, spot: StakedHand, codes: bytes, legal: tuple[Action, ...]
    ) -> dict[Action, float]:
        may_pair = len(codes) == 1 and self._at.view.rules.max_hands > 1
        if self._at.coming or (may_pair and self._at.turn.hand.altered):
            return Foresight(self._at).values(spot, codes, legal)
        if may_pair:
            return self._lone_card_values(spot.stake, codes)
        hands = ReachableHands(self._at.shoe, [spot], self._at.nothing_held)
        self._at.check_lasts(self._at.shoe, hands.most_points() - self._at.points(spot))
        values = dict(zip(MOVES, hands.play().move_values[0, 0], strict=True))
        if Action.SPLIT in legal:
            split, first, later = self._split_values(spot, codes, len(self._at.box.hands))
            pair = tuple(self._at.game.groups.kind_of[code] for code in codes)
            by_plan, no_rival = (first + later)[None], np.array([-np.inf])
            values[Action.SPLIT] = with_cap(
                split, split.best_moves(), pair, by_plan, no_rival
            ).max()
            if max(values, key=values.__getitem__) is Action.SPLIT:
                split.check_is_whole()
        return values

    def _lone_card_values(self, stake: StakeInBets, codes: bytes) -> dict[Action, float]:
        """Where the next card may make a pair to split."""
        empty = StakedHand(self._at.game.judge.empty_hand, stake)
        first = self._at.game.groups.kind_of[codes[0]]
        deals = Deals(self._at.shoe_with(codes), empty, first=first)
        self._at.check_lasts(deals.shoe, deals.most_points())
        return dict(zip(ACTIONS, Decisions(deals, None).options[0, 0], strict=True))

    def _value_of_playing(self, spot: StakedHand, codes: bytes) -> float:
        legal = self._at.game.opening_actions(spot, self._at.shoe.showing[0].ace_up) or (
            Action.STAND,
        )
        values = self._action_values(spot, codes, legal)
        return max(values[action] for action in legal)

    def _value_before_play(self, spot: StakedHand, codes: bytes) -> float:
        value = self._value_of_playing(spot, codes)
        if self._at.view.rules.redraw_on and spot.hand.may_redraw:
            return max(value, self._value_of_redrawing(spot.stake))
        return value

    def _value_of_redrawing(self, stake: StakeInBets) -> float:
        empty = StakedHand(self._at.game.judge.empty_altered_hand, stake)
        if self._at.coming:
            return Foresight(self._at).value_after_card(empty)
        self._at.game.check_can_deal(self._at.shoe.cards)
        deals = Deals(self._at.shoe, empty, redrawn=True)
        self._at.check_lasts(self._at.shoe, deals.most_points())
        return float(np.sum(deals.chances * Decisions(deals, None).values))

    def _value_of_first_card(self) -> float:
        """The whole round's, for the stake as it is before this player raises."""
        check_no_raise_before_switch(self._at.view.rules)
        kind_of, codes = self._at.game.groups.kind_of, self._at.codes()
        shown = tuple(kind_of[code] for code in self._at.shoe.ups[0])
        cards = self._at.shoe_with(codes).cards
        played = Round(self._at.game, cards, self._at.stake(), kind_of[codes[0]], shown)
        self._at.check_lasts(played.shoe, played.deals.most_points())
        return float(np.sum(played.chances * played.values(Decisions(played.deals, None)).values))

    def _split_values(
        self, pair: StakedHand, codes: bytes, hands_in_box: int
    ) -> tuple[Split, Floats, Floats]:
        """The split, and by plan the value of the first hand and that of all the others."""
        groups, shoe = self._at.game.groups, self._at.shoe_with(codes)
        kinds = [groups.kind_of[code] for code in codes]
        split = Split(shoe, pair, kinds[0], hands_in_box)
        self._at.check_lasts(shoe, split.most_points())
        values = split.values(split.best_moves()).of(*kinds)
        return split, values[0, :, 0], values[1:, :, 0].sum(axis=0)


def _check_effects_allow(at: Position) -> None:
    kind = at.turn.kind
    if (at.is_at_raise or kind is TurnKind.FOLLOW) and any(hand.altered for hand in at.box.hands):
        raise refuse_effect("a hand was changed while its stake was being raised")
    is_decided = kind is TurnKind.INSURANCE and len(at.view.dealer.cards) == 2
    plays_next = kind is TurnKind.EARLY_SURRENDER and len(at.view.boxes) == 1
    if at.coming and not (kind in (TurnKind.PLAY, TurnKind.REDRAW) or is_decided or plays_next):
        raise refuse_effect("other choices decide who gets a card that is known")
