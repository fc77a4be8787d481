"""The value of a hand's actions where some of the cards to come are known.

Every line of play is followed card by card while known cards remain. Past the last of them, the
hands that are still open are priced as usual. As there, a round that a natural ends counts as 0.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from cardrules._values.action import Action
from cardrules.analysis._hints.position import Position
from cardrules.analysis._model.arrays import Counts, Floats
from cardrules.analysis._model.game import StakedHand, StakeInBets
from cardrules.analysis._model.known_cards import UNKNOWN, refuse_effect
from cardrules.analysis._model.limits import shoe_too_short
from cardrules.analysis._model.shoe import ShoeComposition
from cardrules.analysis._model.states import MOVES, groups_drawn
from cardrules.analysis._play.hands import ReachableHands
from cardrules.analysis._play.shared_cap import refuse_shared_cap
from cardrules.analysis._play.splits import Split

MAX_WORK = 60_000
"""This many nodes of the search take a few seconds."""
_WORK_OF_A_DEALER, _WORK_OF_A_HAND, _WORK_OF_A_SPLIT = 5, 30, 200


class _Waiting(NamedTuple):
    """A split hand that waits for its second card."""

    code: int
    stake: StakeInBets


class _Node(NamedTuple):
    """Where a line of play stands, apart from the hand in turn."""

    hands_in_box: int
    held: tuple[int, ...]
    """It counts the unseen cards that have been drawn."""
    drawn: int = 0
    waiting: tuple[_Waiting, ...] = ()
    finished: tuple[StakedHand, ...] = ()

    def cards_only(self) -> "_Node":
        return _Node(0, self.held, self.drawn)


class _Hand(NamedTuple):
    state: StakedHand
    codes: bytes
    """Its cards, while it may yet be split."""


class Lookahead:
    """The values are still to be divided by the position's ``chance``."""

    def __init__(self, position: Position) -> None:
        self._position, self._game = position, position.game
        self._coming = position.coming
        self._start = _Node(len(position.box.hands), tuple(position.nothing_held[0].tolist()))
        self._work = 0
        self._shoes = cache(position.shoe_after)
        self._dealer_odds = cache(self._odds_of_dealer)
        self._moves = cache(self._move_values)
        self._best = cache(self._best_value)
        self._waiting_values = cache(self._value_of_waiting)

    def values(
        self, state: StakedHand, codes: bytes, legal: Iterable[Action]
    ) -> dict[Action, float]:
        return {action: self._value(_Hand(state, codes), self._start, action) for action in legal}

    def value_after_card(self, state: StakedHand) -> float:
        """Return the value of a hand that is owed a card, or two if it is empty."""
        return self._after_card(_Hand(state, b""), self._start)

    def _best_value(self, hand: _Hand, node: _Node) -> float:
        self._spend(1)
        situation = self._game.judge.situations[
            node.hands_in_box, bool(self._position.shoe.ace_up[0])
        ]
        legal = hand.state.hand.actions[situation] or (Action.STAND,)
        if node.drawn < len(self._coming) or legal == (Action.STAND,):
            return max(self._value(hand, node, action) for action in legal)
        moves = dict(zip(MOVES, self._moves(hand.state, node.cards_only()), strict=True))
        best = max(moves[action] for action in legal if action in moves) + self._rest(node)
        return float(max(best, self._split(hand, node)) if Action.SPLIT in legal else best)

    def _move_values(self, state: StakedHand, node: _Node) -> Floats:
        self._spend(_WORK_OF_A_HAND)
        shoe = self._shoe_at(node)
        hands = ReachableHands(shoe, [state], self._position.nothing_held)
        shoe.check_lasts(hands.most_points() - self._position.points(state))
        values: Floats = hands.play().move_values[0, 0]
        return values

    def _value(self, hand: _Hand, node: _Node, action: Action) -> float:
        if action is Action.SPLIT:
            return self._split(hand, node)
        if action in (Action.HIT, Action.DOUBLE):
            state = hand.state.doubled() if action is Action.DOUBLE else hand.state
            return self._after_card(hand._replace(state=state), node)
        state = hand.state.surrendered() if action is Action.SURRENDER else hand.state
        return self._rest(node._replace(finished=(*node.finished, state)))

    def _after_card(self, hand: _Hand, node: _Node) -> float:
        value = 0.0
        for code, chance, held in self._next_cards(hand.state, node):
            state = hand.state.after(code)
            codes = hand.codes + bytes([code]) if state.hand.facts.pair else b""
            drawn = min(node.drawn + 1, len(self._coming))
            after = _Hand(state, codes), node._replace(held=held, drawn=drawn)
            is_dealt = hand.state.hand.facts.card_count > 0
            value += chance * (self._best(*after) if is_dealt else self._after_card(*after))
        return value

    def _next_cards(
        self, state: StakedHand, node: _Node
    ) -> list[tuple[int, float, tuple[int, ...]]]:
        """Return each card that can come, its chance, and what is then held."""
        slot = self._coming[node.drawn] if node.drawn < len(self._coming) else UNKNOWN
        if slot.code is not None:
            return [(slot.code, 1, node.held)]
        groups, held = self._game.groups, np.array(node.held)
        shoe = self._position.shoe
        left: Counts = shoe.cards - groups.taken * groups.count(shoe.ups[0]) - held
        if not (size := groups.size(left)):
            raise shoe_too_short()
        excluded = {groups.value_of[code] for code in slot.excluded}
        by_kind = node.waiting or not state.hand.facts.card_count
        after = (held + groups.taken * groups.one_card).tolist()
        return [
            (code, left[group] / size, tuple(after[group]))
            for group in (groups.kinds if by_kind else groups_drawn(self._game, state))
            if left[group] > 0 and groups.value_of[code := groups.example[group]] not in excluded
        ]

    def _split(self, pair: _Hand, node: _Node) -> float:
        stake = pair.state.stake
        if self._game.caps_losses and stake.allowance:
            self._spend(_WORK_OF_A_HAND)
            shoe = self._position.shoe_with(pair.codes, self._shoe_at(node))
            kind = self._game.groups.kind_of[pair.codes[0]]
            if Split(shoe, pair.state, kind, node.hands_in_box).cap_passes_on:
                raise refuse_shared_cap()
        added = stake.matched(free=Action.SPLIT in pair.state.hand.free_actions)
        waiting = _Waiting(pair.codes[0], stake), _Waiting(pair.codes[1], added), *node.waiting
        return self._rest(node._replace(hands_in_box=node.hands_in_box + 1, waiting=waiting))

    def _rest(self, node: _Node) -> float:
        """Return the value of the hands that wait and of those that are finished."""
        if node.waiting and node.drawn < len(self._coming):
            first = node.waiting[0]
            state = StakedHand(self._game.judge.empty_split_hand.after[first.code], first.stake)
            hand = _Hand(state, bytes([first.code]))
            return self._after_card(hand, node._replace(waiting=node.waiting[1:]))
        waiting = self._waiting_values(node._replace(finished=())) if node.waiting else 0
        return waiting + sum(self._result(state, node) for state in node.finished)

    def _value_of_waiting(self, node: _Node) -> float:
        self._spend(_WORK_OF_A_SPLIT)
        first, last = node.waiting[0], node.waiting[-1]
        codes = bytes(lone.code for lone in node.waiting)
        pair = self._game.judge.empty_split_hand.after[first.code].after[last.code]
        shoe = self._position.shoe_with(codes, self._shoe_at(node))
        kinds = [self._game.groups.kind_of[code] for code in codes]
        split = Split(
            shoe, StakedHand(pair, first.stake), kinds[0], node.hands_in_box - 1, len(kinds)
        )
        shoe.check_lasts(split.most_points())
        split.check_resplits_are_valued()
        return float(split.values(split.best_moves()).of(*kinds).sum(axis=0).max())

    def _result(self, state: StakedHand, node: _Node) -> float:
        is_lost = state.hand.bust or state.hand.facts.surrendered
        return float(self._dealer_odds(node.cards_only(), is_lost) @ self._game.results[state])

    def _odds_of_dealer(self, node: _Node, is_lost: bool) -> Floats:
        """Return the chance of each ending. To a hand that is lost, only a natural can matter."""
        self._spend(_WORK_OF_A_DEALER)
        natural = self._game.endings.natural
        shoe, nothing = self._shoe_at(node), self._position.nothing_held
        if is_lost:
            odds = np.zeros(len(natural))
            odds[natural] = shoe.natural_odds(nothing)[0, 0]
            odds[natural.argmin()] = 1 - odds.sum()
        else:
            shoe.check_lasts(points_drawn=0)
            odds = shoe.dealer_odds(nothing)[0, 0]
        return np.where(natural & shoe.natural_ends_round[0], 0, odds)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise refuse_effect("too many unknown cards lie above one that is known")

    def _shoe_at(self, node: _Node) -> ShoeComposition:
        return self._shoes(node.drawn).without(np.array(node.held, np.int32))
