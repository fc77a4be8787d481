"""What each hand is worth with an infinite deck, worked out from the judge alone.

A card's chance never changes, whatever has been dealt. So a hand's state is all that its value
depends on, and a game that is far too large for the analyser is small.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cardrules._judging.allowed_actions import MOST_OPEN, Situation
from cardrules._judging.dealer import Ending, Showing
from cardrules._judging.judge import DealerState, HandState, Judge
from cardrules._judging.verdicts import caps_losses
from cardrules._values.action import Action
from cardrules.analysis._model.arrays import Flags, Floats
from cardrules.simulation._strategy import numbering
from cardrules.simulation._strategy.numbering import Numbering, S, trimmed

ACTIONS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SURRENDER, Action.SPLIT)
_STAND, _HIT, _DOUBLE, _SURRENDER, _SPLIT = range(len(ACTIONS))
_OWN, _FREE = range(2)
"""A value is two numbers: for each unit of the player's own stake, and of the house's."""
_MAX_PASSES = 500
"""Each pass of value iteration looks one card further. Only an endless hand needs them all."""


class HandValues(NamedTuple):
    """Each hand's expected result against one set of face-up cards, per unit of own stake."""

    of_actions: Floats
    """``[hand, action]``. A split is valued as if it were the last."""
    played: Floats
    """With the best action."""
    of_redrawing: float
    before_the_peek: Floats
    """With any redraw, and with the risk of the dealer's natural."""


class InfiniteDeck:
    """Raises ``TooLargeForKernel`` for rules that tell too many hands apart."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        # Negative cards lead to very many states, so those are followed only so far.
        lowest = min(judge.empty_hand.after[code].facts.score.hard for code in judge.deck.distinct)
        self._max_depth = 8 + judge.rules.target // 5 if lowest < 0 else np.inf
        self._depth: dict[HandState | DealerState, int] = {}
        self._walk_dealers()
        self._walk_hands()

    def hand_values(self, up_cards: tuple[DealerState, Showing]) -> HandValues:
        dealer, showing = up_cards
        odds = self._ending_odds[self._dealers[trimmed(dealer)]]
        # A natural that is found before play, or takes only the opening bet, changes no choice.
        rules, endings = self._judge.rules, self._endings
        moot = [e.natural and (showing.natural_known or caps_losses(rules, e)) for e in endings]
        rest = np.where(moot, 0, odds)
        standing = self._verdicts @ rest / (rest.sum() or 1)
        legal = self._legal[showing.ace_up]
        unsplit = legal & (np.arange(len(ACTIONS)) != _SPLIT)
        values = _fixed_point(lambda v: _best(self._options(v, standing), unsplit), standing)
        options = self._options(values, standing)
        played = dealt = _best(options, legal)[:, _OWN]
        redrawing = -np.inf
        if rules.redraw_on:
            two_new_cards = self._next_card.mean(self._next_card.mean(played))
            redrawing = two_new_cards[self.numbers(self._judge.empty_altered_hand)]
            may_redraw = [hand.may_redraw for hand in self.numbers.items]
            dealt = np.where(may_redraw, np.maximum(played, redrawing), played)
        before_the_peek = dealt * rest.sum() + self._verdicts[:, _OWN] @ (odds - rest)
        return HandValues(options[:, :, _OWN], played, float(redrawing), before_the_peek)

    def _options(self, values: Floats, standing: Floats) -> Floats:
        """``[hand, action, own or free]``, given the value of the hands that a card leads to."""
        drawing, leads_to = self._next_card.mean(values), self._leads_to
        doubling = _with_added_stake(drawing[leads_to[_DOUBLE]], self._added, self._free[_DOUBLE])
        splitting = _with_added_stake(drawing[leads_to[_SPLIT]], 1, self._free[_SPLIT])
        return np.stack([standing, drawing, doubling, standing[leads_to[_SURRENDER]], splitting], 1)

    def _draws(self, state: HandState | DealerState) -> bool:
        may_draw = not state.ended if isinstance(state, HandState) else numbering.draws(state)
        return may_draw and self._depth.get(state, 0) < self._max_depth

    def _next_states(self, numbers: Numbering[S], state: S) -> list[int]:
        """By card. A state that draws none stays as it is."""
        following = [state] * len(self._judge.deck.distinct)
        if self._draws(state):
            following = list(numbering.next_states(state).values())
        self._record_depth(state, following)
        return [numbers(each) for each in following]

    def _record_depth(self, state: S, following: list[S]) -> None:
        depth = self._depth.setdefault(state, 0) + 1
        for each in following:
            self._depth.setdefault(each, depth)

    def _walk_dealers(self) -> None:
        self._dealers = dealers = Numbering([self._judge.empty_dealer])
        after = [self._next_states(dealers, dealer) for dealer in dealers.items]
        endings = Numbering[Ending]()
        last = {n: endings(d.ending) for n, d in enumerate(dealers.items) if not self._draws(d)}
        ends = np.zeros((len(after), len(endings.items)))
        ends[list(last), list(last.values())] = 1
        next_card, stopped = _NextCard(self._judge, after), ends.any(axis=1, keepdims=True)
        self._endings = endings.items
        self._ending_odds = _fixed_point(lambda p: np.where(stopped, p, next_card.mean(p)), ends)

    def _walk_hands(self) -> None:
        judge, sized = self._judge, self._judge.rules.max_double_bets
        altered = [judge.empty_altered_hand] if judge.offers_new_cards else []
        self.numbers = numbers = Numbering([judge.empty_hand, judge.empty_split_hand, *altered])
        lone_cards = numbering.next_states(judge.empty_split_hand).values()
        split_to = {lone.facts.pair: lone for lone in lone_cards}
        hands, after, leads_to = numbers.items, [], []
        for hand in hands:
            after.append(self._next_states(numbers, hand))
            legal = _legal_actions(hand, MOST_OPEN)
            following = [hand] * len(ACTIONS)
            if Action.DOUBLE in legal:
                following[_DOUBLE] = hand.doubled
            if Action.SPLIT in legal:
                following[_SPLIT] = split_to[hand.facts.pair]
            asked_early = judge.rules.surrender == "early" and hand.facts.card_count <= 2
            if Action.SURRENDER in legal or asked_early:
                following[_SURRENDER] = hand.surrendered
            self._record_depth(hand, following)
            leads_to.append([numbers(each) for each in following])
        self._next_card, self._leads_to = _NextCard(judge, after), np.transpose(leads_to)
        self._legal = [
            np.array([[a in _legal_actions(hand, situation) for a in ACTIONS] for hand in hands])
            for situation in (MOST_OPEN, MOST_OPEN._replace(ace_up=True))
        ]
        self._free = np.array([[a in hand.free_actions for hand in hands] for a in ACTIONS])
        doubles = np.array([hand.facts.doubles for hand in hands])
        self._added = sized / (1 + sized * doubles) if sized else 1
        verdicts = [[hand.against[ending] for ending in self._endings] for hand in hands]
        ratios = [[[v.per_real for v in row], [v.per_free for v in row]] for row in verdicts]
        self._verdicts = np.array(ratios, float)


class _NextCard:
    def __init__(self, judge: Judge, after: list[list[int]]) -> None:
        """``after`` is by state, and then by card."""
        counts = [judge.deck.counts[code] for code in judge.deck.distinct]
        self._after, kinds = np.unique(after, axis=1, return_inverse=True)
        self._chances = np.bincount(kinds.ravel(), counts) / sum(counts)

    def mean(self, values: Floats) -> Floats:
        """For each state, the mean of the values of those that a card leads to."""
        means: Floats = np.einsum("sk...,k->s...", values[self._after], self._chances)
        return means


def _legal_actions(hand: HandState, situation: Situation) -> tuple[Action, ...]:
    is_owed_a_card = numbering.is_being_dealt(hand)
    return (Action.HIT,) if is_owed_a_card else hand.actions[situation] or (Action.STAND,)


def _with_added_stake(value: Floats, added: Floats | int, house_pays: Flags) -> Floats:
    """The value per unit of the old stake, once ``added`` times that stake is added to it."""
    more = added * np.where(house_pays, value[:, _FREE], value[:, _OWN])
    return value + more[:, None]


def _best(options: Floats, legal: Flags) -> Floats:
    chosen = np.where(legal, options[:, :, _OWN], -np.inf).argmax(axis=1)
    best: Floats = options[np.arange(len(options)), chosen]
    return best


def _fixed_point(step: Callable[[Floats], Floats], values: Floats) -> Floats:
    for _ in range(_MAX_PASSES):
        before, values = values, step(values)
        if np.array_equal(before, values):
            break
    return values
