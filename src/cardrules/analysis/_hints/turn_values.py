"""What each answer to each kind of turn is worth."""

from collections.abc import Sequence

import numpy as np

from cardrules._judging.verdicts import insurance_verdict
from cardrules._values.action import Action, TurnKind
from cardrules.analysis._hints.lookahead import Lookahead
from cardrules.analysis._hints.position import Position
from cardrules.analysis._model.arrays import Floats
from cardrules.analysis._model.game import StakedHand, StakeInBets
from cardrules.analysis._model.known_cards import refuse_effect
from cardrules.analysis._model.states import ACTIONS, MOVES
from cardrules.analysis._play.deals import Deals
from cardrules.analysis._play.decisions import Decisions
from cardrules.analysis._play.hands import ReachableHands
from cardrules.analysis._play.round import Round
from cardrules.analysis._play.shared_cap import refuse_shared_cap, with_cap
from cardrules.analysis._play.splits import Split
from cardrules.analysis._play.switch import check_no_raise_before_switch

_Values = dict[Action, float]


def turn_values(at: Position) -> _Values:
    """Return each answer's value, which is still to be divided by the position's ``chance``."""
    if at.events:
        _check_effects_allow(at)
    return {
        TurnKind.PLAY: _playing_values,
        TurnKind.RAISE: _raising_values,
        TurnKind.SWITCH: _switching_values,
        TurnKind.REDRAW: _redrawing_values,
        TurnKind.EARLY_SURRENDER: _early_surrender_values,
        TurnKind.INSURANCE: _insurance_values,
        TurnKind.FOLLOW: _following_values,
    }[at.turn.kind](at)


def _playing_values(at: Position) -> _Values:
    stake, legal = at.stake(), at.view.legal_actions
    if at.view.rules.max_double_bets and Action.DOUBLE in legal:
        stake = stake._replace(double=at.cost(Action.DOUBLE))
    return _action_values(at, StakedHand(at.hand(at.codes()), stake), at.codes(), legal)


def _raising_values(at: Position) -> _Values:
    value = _value_of_first_card(at)
    return {Action.ACCEPT: value * (1 + at.cost(Action.ACCEPT)), Action.DECLINE: value}


def _switching_values(at: Position) -> _Values:
    boxes, judge = (at.turn.box, at.turn.box + 1), at.game.judge
    kept = [at.view.boxes[box].hands[0] for box in boxes]
    one, other = map(at.codes_in, kept)

    def value(box: int, codes: bytes, altered: bool) -> float:
        hand = judge.hand_of(judge.deck.cards_of(codes), altered=altered)
        return _value_before_play(at, StakedHand(hand, at.linked_stake(box)), codes)

    switched = one[:1] + other[1:], other[:1] + one[1:]
    return {
        Action.ACCEPT: sum(map(value, boxes, switched, [True, True])),
        Action.DECLINE: sum(map(value, boxes, (one, other), [hand.altered for hand in kept])),
    }


def _redrawing_values(at: Position) -> _Values:
    state = at.state()
    values = {Action.DECLINE: _value_of_playing(at, state, at.codes())}
    if state.hand.may_redraw:
        values[Action.ACCEPT] = _value_of_redrawing(at, state.stake)
    return values


def _early_surrender_values(at: Position) -> _Values:
    state = at.state()
    natural = at.shoe.ended_by_natural([state], at.nothing_held)[0, 0]
    return {
        Action.SURRENDER: at.game.against_natural(state.surrendered()),
        Action.DECLINE: natural + _value_before_play(at, state, at.codes()),
    }


def _insurance_values(at: Position) -> _Values:
    rules = at.view.rules
    won, lost = (insurance_verdict(rules, natural).per_real for natural in (True, False))
    per_unit = at.natural_odds * won + (1 - at.natural_odds) * lost
    return {Action.INSURE: per_unit * at.cost(Action.INSURE), Action.DECLINE: 0}


def _following_values(at: Position) -> _Values:
    """Value a back bettor's answers, just after the owner has raised, split or doubled."""
    if at.follows_raise:
        value = _value_of_first_card(at)
        return {Action.ACCEPT: 2 * value, Action.DECLINE: value}
    stake, codes = at.stake(), at.codes()
    if len(codes) == 1 and at.turn.hand.from_split:
        codes += at.codes(at.turn.hand_index + 1)
        pair = StakedHand(at.hand(codes), stake)
        split, first, later = _split_values(at, pair, codes, len(at.box.hands) - 1)
        split.check_resplits_are_valued()
        if split.cap_passes_on:
            raise refuse_shared_cap()
        return {Action.ACCEPT: max(first + later), Action.DECLINE: max(first)}
    followed = StakedHand(at.hand(codes, at.turn.hand.doubles - 1), stake).doubled()
    ahead = Lookahead(at)
    return {
        Action.ACCEPT: ahead.value_after_card(followed),
        Action.DECLINE: ahead.value_after_card(followed._replace(stake=stake)),
    }


def _action_values(
    at: Position, state: StakedHand, codes: bytes, legal: Sequence[Action]
) -> _Values:
    may_pair = len(codes) == 1 and at.view.rules.max_hands > 1
    if at.coming or (may_pair and at.turn.hand.altered):
        return Lookahead(at).values(state, codes, legal)
    if may_pair:
        return _lone_card_values(at, state.stake, codes)
    hands = ReachableHands(at.shoe, [state], at.nothing_held)
    at.check_lasts(at.shoe, hands.most_points() - at.points(state))
    values = dict(zip(MOVES, hands.play().move_values[0, 0], strict=True))
    if Action.SPLIT in legal:
        split, first, later = _split_values(at, state, codes, len(at.box.hands))
        pair = tuple(at.game.groups.kind_of[code] for code in codes)
        by_plan, no_rival = (first + later)[None], np.array([-np.inf])
        values[Action.SPLIT] = with_cap(split, split.best_moves(), pair, by_plan, no_rival).max()
        if max(values, key=values.__getitem__) is Action.SPLIT:
            split.check_resplits_are_valued()
    return values


def _lone_card_values(at: Position, stake: StakeInBets, codes: bytes) -> _Values:
    """Value a hand of one card, whose next card may make a pair to split."""
    empty = StakedHand(at.game.judge.empty_hand, stake)
    first = at.game.groups.kind_of[codes[0]]
    deals = Deals(at.shoe_with(codes), empty, first=first)
    at.check_lasts(deals.shoe, deals.most_points())
    return dict(zip(ACTIONS, Decisions(deals, None).options[0, 0], strict=True))


def _value_of_playing(at: Position, state: StakedHand, codes: bytes) -> float:
    legal = at.game.opening_actions(state, at.shoe.showing[0].ace_up) or (Action.STAND,)
    values = _action_values(at, state, codes, legal)
    return max(values[action] for action in legal)


def _value_before_play(at: Position, state: StakedHand, codes: bytes) -> float:
    value = _value_of_playing(at, state, codes)
    if at.view.rules.redraw_on and state.hand.may_redraw:
        return max(value, _value_of_redrawing(at, state.stake))
    return value


def _value_of_redrawing(at: Position, stake: StakeInBets) -> float:
    empty = StakedHand(at.game.judge.empty_altered_hand, stake)
    if at.coming:
        return Lookahead(at).value_after_card(empty)
    at.game.check_can_deal(at.shoe.cards)
    deals = Deals(at.shoe, empty, redrawn=True)
    at.check_lasts(at.shoe, deals.most_points())
    return float(np.sum(deals.chances * Decisions(deals, None).values))


def _value_of_first_card(at: Position) -> float:
    """Return the whole round's value, for the stake as it is before this player raises."""
    check_no_raise_before_switch(at.view.rules)
    kind_of, codes = at.game.groups.kind_of, at.codes()
    shown = tuple(kind_of[code] for code in at.shoe.ups[0])
    cards = at.shoe_with(codes).cards
    played = Round(at.game, cards, at.stake(), kind_of[codes[0]], shown)
    at.check_lasts(played.shoe, played.deals.most_points())
    return float(np.sum(played.chances * played.values(Decisions(played.deals, None)).values))


def _split_values(
    at: Position, pair: StakedHand, codes: bytes, hands_in_box: int
) -> tuple[Split, Floats, Floats]:
    """Return the split, and by plan the value of the first hand and that of all the others."""
    groups, shoe = at.game.groups, at.shoe_with(codes)
    kinds = [groups.kind_of[code] for code in codes]
    split = Split(shoe, pair, kinds[0], hands_in_box)
    at.check_lasts(shoe, split.most_points())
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
