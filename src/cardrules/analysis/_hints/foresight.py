"""The value of a hand's actions where some of the cards to come are known.

Every line of play is followed card by card while known cards remain. Past the last of them, the
hands that are still open are priced as usual. As there, a round that a natural ends counts as 0.
"""

from typing import NamedTuple

import numpy as np

from cardrules._judging.judge import Memo
from cardrules._values.action import Action
from cardrules.analysis._hints.position import Position
from cardrules.analysis._model.arrays import Counts, Floats
from cardrules.analysis._model.game import StakedHand, StakeInBets
from cardrules.analysis._model.known_cards import UNKNOWN, refuse_effect
from cardrules.analysis._model.limits import shoe_too_short
from cardrules.analysis._model.shoe import ShoeComposition
from cardrules.analysis._model.spots import MOVES, minds_kinds
from cardrules.analysis._play.hands import ReachableHands
from cardrules.analysis._play.shared_cap import refuse_shared_cap
from cardrules.analysis._play.splits import Split

MAX_WORK = 60_000
"""In points of the play. It takes a few seconds."""
_WORK_OF_A_DEALER, _WORK_OF_A_HAND, _WORK_OF_A_SPLIT = 5, 30, 200


class _Lone(NamedTuple):
    """A split hand that waits for its second card."""

    code: int
    stake: StakeInBets


class _Point(NamedTuple):
    """All about a line of play but the hand in turn."""

    hands_in_box: int
    held: tuple[int, ...]
    """By group, the cards that it has drawn from among the unseen."""
    drawn: int = 0
    waiting: tuple[_Lone, ...] = ()
    finished: tuple[StakedHand, ...] = ()

    def cards_only(self) -> "_Point":
        return _Point(0, self.held, self.drawn)


class _Hand(NamedTuple):
    spot: StakedHand
    codes: bytes
    """Its cards, while it may yet be split."""


class Foresight:
    """The values are still to be divided by the position's ``chance``."""

    def __init__(self, position: Position) -> None:
        self._at, self._game = position, position.game
        self._coming = position.coming
        self._start = _Point(len(position.box.hands), tuple(position.nothing_held[0].tolist()))
        self._shoes: Memo[int, ShoeComposition] = Memo(position.shoe_after)
        self._work = 0
        self._dealer_odds: Memo[tuple[_Point, bool], Floats] = Memo(self._odds_of_dealer)
        self._moves: Memo[tuple[StakedHand, _Point], Floats] = Memo(self._move_values)
        self._best: Memo[tuple[_Hand, _Point], float] = Memo(self._best_value)
        self._lone: Memo[_Point, float] = Memo(self._value_of_waiting)

    def values(
        self, spot: StakedHand, codes: bytes, legal: tuple[Action, ...]
    ) -> dict[Action, float]:
        return {action: self._value(_Hand(spot, codes), self._start, action) for action in legal}

    def value_after_card(self, spot: StakedHand) -> float:
        """Return the value of a hand that is owed a card, or two if it is empty."""
        return self._after_card(_Hand(spot, b""), self._start)

    def _best_value(self, key: tuple[_Hand, _Point]) -> float:
        self._spend(1)
        hand, point = key
        situation = self._game.judge.situations[point.hands_in_box, bool(self._at.shoe.ace_up[0])]
        legal = hand.spot.hand.actions[situation] or (Action.STAND,)
        if point.drawn < len(self._coming) or legal == (Action.STAND,):
            return max(self._value(hand, point, action) for action in legal)
        moves = dict(zip(MOVES, self._moves[hand.spot, point.cards_only()], strict=True))
        best = max(moves[action] for action in legal if action in moves) + self._rest(point)
        return float(max(best, self._split(hand, point)) if Action.SPLIT in legal else best)

    def _move_values(self, key: tuple[StakedHand, _Point]) -> Floats:
        self._spend(_WORK_OF_A_HAND)
        spot, shoe = key[0], self._shoe_at(key[1])
        hands = ReachableHands(shoe, [spot], self._at.nothing_held)
        shoe.check_lasts(hands.most_points() - self._at.points(spot))
        values: Floats = hands.play().move_values[0, 0]
        return values

    def _value(self, hand: _Hand, point: _Point, action: Action) -> float:
        if action is Action.SPLIT:
            return self._split(hand, point)
        if action in (Action.HIT, Action.DOUBLE):
            spot = hand.spot.doubled() if action is Action.DOUBLE else hand.spot
            return self._after_card(hand._replace(spot=spot), point)
        spot = hand.spot.surrendered() if action is Action.SURRENDER else hand.spot
        return self._rest(point._replace(finished=(*point.finished, spot)))

    def _after_card(self, hand: _Hand, point: _Point) -> float:
        value = 0.0
        for code, chance, held in self._next_cards(hand.spot, point):
            spot = hand.spot.after(code)
            codes = hand.codes + bytes([code]) if spot.hand.facts.pair else b""
            drawn = min(point.drawn + 1, len(self._coming))
            after = _Hand(spot, codes), point._replace(held=held, drawn=drawn)
            is_dealt = hand.spot.hand.facts.card_count > 0
            value += chance * (self._best[after] if is_dealt else self._after_card(*after))
        return value

    def _next_cards(
        self, spot: StakedHand, point: _Point
    ) -> list[tuple[int, float, tuple[int, ...]]]:
        """Each card that can come, its chance, and what is then held."""
        slot = self._coming[point.drawn] if point.drawn < len(self._coming) else UNKNOWN
        if slot.code is not None:
            return [(slot.code, 1, point.held)]
        groups, held = self._game.groups, np.array(point.held)
        shoe = self._at.shoe
        left: Counts = shoe.cards - groups.taken * groups.count(shoe.ups[0]) - held
        if not (size := groups.size(left)):
            raise shoe_too_short()
        barred = {groups.value_of[code] for code in slot.barred}
        by_kind = point.waiting or not spot.hand.facts.card_count or minds_kinds(self._game, spot)
        after = (held + groups.taken * groups.one_card).tolist()
        return [
            (code, left[group] / size, tuple(after[group]))
            for group in (groups.kinds if by_kind else groups.values)
            if left[group] > 0 and groups.value_of[code := groups.example[group]] not in barred
        ]

    def _split(self, pair: _Hand, point: _Point) -> float:
        stake = pair.spot.stake
        if self._game.caps_losses and stake.allowance:
            self._spend(_WORK_OF_A_HAND)
            shoe = self._at.shoe_with(pair.codes, self._shoe_at(point))
            kind = self._game.groups.kind_of[pair.codes[0]]
            if Split(shoe, pair.spot, kind, point.hands_in_box).cap_passes_on:
                raise refuse_shared_cap()
        added = stake.matched(free=Action.SPLIT in pair.spot.hand.free_actions)
        waiting = _Lone(pair.codes[0], stake), _Lone(pair.codes[1], added), *point.waiting
        return self._rest(point._replace(hands_in_box=point.hands_in_box + 1, waiting=waiting))

    def _rest(self, point: _Point) -> float:
        """The value of the hands that wait and of those that are finished."""
        if point.waiting and point.drawn < len(self._coming):
            first = point.waiting[0]
            spot = StakedHand(self._game.judge.empty_split_hand.after[first.code], first.stake)
            return self._after_card(
                _Hand(spot, bytes([first.code])), point._replace(waiting=point.waiting[1:])
            )
        waiting = self._lone[point._replace(finished=())] if point.waiting else 0
        return waiting + sum(self._result(spot, point) for spot in point.finished)

    def _value_of_waiting(self, point: _Point) -> float:
        self._spend(_WORK_OF_A_SPLIT)
        first, last = point.waiting[0], point.waiting[-1]
        codes = bytes(lone.code for lone in point.waiting)
        pair = self._game.judge.empty_split_hand.after[first.code].after[last.code]
        shoe = self._at.shoe_with(codes, self._shoe_at(point))
        kinds = [self._game.groups.kind_of[code] for code in codes]
        split = Split(
            shoe, StakedHand(pair, first.stake), kinds[0], point.hands_in_box - 1, len(kinds)
        )
        shoe.check_lasts(split.most_points())
        split.check_is_whole()
        return float(split.values(split.best_moves()).of(*kinds).sum(axis=0).max())

    def _result(self, spot: StakedHand, point: _Point) -> float:
        is_lost = spot.hand.bust or spot.hand.facts.surrendered
        return float(self._dealer_odds[point.cards_only(), is_lost] @ self._game.results[spot])

    def _odds_of_dealer(self, key: tuple[_Point, bool]) -> Floats:
        """By ending. To a hand that is lost already, only a natural can matter."""
        self._spend(_WORK_OF_A_DEALER)
        (point, is_lost), natural = key, self._game.endings.natural
        shoe, nothing = self._shoe_at(point), self._at.nothing_held
        if is_lost:
            odds = np.zeros(len(natural))
            odds[natural] = shoe.natural_odds(nothing)[0, 0, 0]
            odds[natural.argmin()] = 1 - odds.sum()
        else:
            shoe.check_lasts(points_drawn=0)
            odds = shoe.dealer_odds(nothing)[0, 0, 0]
        return np.where(natural & shoe.natural_ends_round[0], 0, odds)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise refuse_effect("too many unknown cards lie above one that is known")

    def _shoe_at(self, point: _Point) -> ShoeComposition:
        return self._shoes[point.drawn].without(np.array(point.held, np.int32))
