"""The value of splitting a pair.

Each hand is played by its own cards and the dealer's. A *plan* says up to how many hands a pair is
split again: one limit for the first hand, and one for the later hands, whose stakes may be free.

For such play the value is exact. The cards that other hands draw are as good as unseen, except for
the second cards that decided how many hands there are, by matching the pair or not. "Did not match"
is "any card" less "matched", so the value is a sum over the number of matching cards that are out.
"""

from collections.abc import Callable
from copy import copy
from functools import cache
from itertools import compress, product
from typing import NamedTuple

import numpy as np

from cardrules._judging.allowed_actions import Situation
from cardrules._values.action import Action
from cardrules.analysis._chart.cells import Grid, choose
from cardrules.analysis._model.arrays import Flags, Floats, Indexes, share
from cardrules.analysis._model.game import StakedHand, StakeInBets
from cardrules.analysis._model.limits import unsupported
from cardrules.analysis._model.shoe import OtherHands, ShoeComposition
from cardrules.analysis._model.states import MOVES, STAND, SURRENDER, may_split
from cardrules.analysis._play.hands import ReachableHands
from cardrules.analysis._play.resplits import (
    ALWAYS_RESPLIT,
    FEW_HANDS,
    NEVER_RESPLIT,
    NEW_HAND,
    weights_for,
)

_NEGLIGIBLE = 1e-17
"""A term below this is lost in floating point."""
_MOST_CANCELLING = 1e4
"""Terms of both signs that add up to more would cost the sum too many digits."""
_FREE_HAND_UNDER_CAP = (
    'with dealer_natural_takes="original", a split hand that does not lose to a natural passes '
    "the loss to a hand whose stake may be free"
)


class Split:
    """A split of ``pair``, whose cards are still in ``shoe``. ``kind`` is that of one.

    A split that is under way may have more or fewer than two hands ``waiting`` for a second card.
    Then the shoe holds the first card of each of those.
    """

    def __init__(
        self,
        shoe: ShoeComposition,
        pair: StakedHand,
        kind: int,
        hands_in_box: int = 1,
        waiting: int = 2,
    ) -> None:
        game, groups = shoe.game, shoe.game.groups
        lone = StakedHand(game.judge.empty_split_hand)
        self._shoe, self._waiting = shoe, waiting
        self.kinds = [k for k in groups.kinds if game.after(lone, (kind, k)).hand.facts.pair]
        """The kinds that the pair's cards may be."""
        resplits = {may_split(game.after(lone, two)) for two in product(self.kinds, repeat=2)}
        alike = {
            (groups.value_of_kind[k], game.after(lone, [k]).hand.facts.split_aces)
            for k in self.kinds
        }
        if len(resplits) > 1 or len(alike) > 1:
            raise unsupported(
                "uneven_pair",
                "a rule for aces, or a hand class that ends the hand or that the dealer can hold, "
                "tells apart cards that may be split together",
            )
        added = pair.stake.matched(free=Action.SPLIT in pair.hand.free_actions)
        if not game.caps_losses:
            added = added._replace(allowance=pair.stake.allowance)  # Equal hands then merge.
        hands = self._hands_with(pair.stake, added)
        self.allowance = pair.stake.allowance
        self.cap_passes_on = bool(self.allowance) and _may_escape_cap(hands)
        """If so, its hands are valued without the cap on losses, which ``with_cap`` then adds."""
        if self.cap_passes_on:
            if not added.real:
                raise unsupported("shared_cap", _FREE_HAND_UNDER_CAP)
            hands = self._hands_with(added, added)
        self.hands = hands
        self.starts = hands.starts.reshape(2, len(self.kinds), len(groups.kinds))
        """``[stake, first card, second card]``: the hand. The first stake is the first hand's."""
        self.best_moves = cache(lambda: hands.play().moves)
        """``[hand, column]``: the best for each hand's own cards."""

        allowed = game.rules.max_hands - hands_in_box + 1 if any(resplits) else 2
        if groups.taken:
            allowed = min(allowed, max(self._matching_cards() // groups.taken, FEW_HANDS))
        is_within_reach = allowed <= FEW_HANDS or self._can_value(allowed)
        self.most_hands = allowed if is_within_reach else FEW_HANDS
        self._is_cut_short = not is_within_reach
        self.weights = weights_for(self.most_hands, waiting)
        if self.most_hands > FEW_HANDS:
            cases = np.flatnonzero(self._term_sizes(self.most_hands) > _NEGLIGIBLE).max() + 1
            self.weights = self.weights[..., :cases]
        self.others = OtherHands(
            range(waiting - 1, waiting - 1 + self.weights.shape[-1]), self.kinds
        )

    def in_shoe(self, shoe: ShoeComposition) -> "Split":
        """Return the same split for a smaller shoe, with its hands played as before."""
        split = copy(self)
        split._shoe, split.hands = shoe, self.hands.in_shoe(shoe)
        return split

    def check_resplits_are_valued(self) -> None:
        """Refuse a split that is made, unless it is valued for all the hands that are allowed."""
        if self._is_cut_short:
            cause = f"a common pair is worth splitting here, into more than {FEW_HANDS} hands"
            raise unsupported("too_large", cause)

    def values(self, moves: Indexes) -> "SplitValues":
        """Return the values of the hands, if they make these moves."""
        start_values = self.hands.start_values(moves, self.others)
        if len(self.kinds) == 1:
            return self.mean_values(moves, start_values(()))
        by_known = cache(lambda known: self._by_first_card(start_values(known), known))
        return SplitValues(split=self, moves=moves, by_first_card=by_known)

    def mean_values(self, moves: Indexes, start_values: Floats) -> "SplitValues":
        """Return values that are exact only on average over the kinds of the other hands' cards."""
        by_first_card = self._by_first_card(start_values, ())
        return SplitValues(split=self, moves=moves, by_first_card=lambda known: by_first_card)

    def starts_met(self) -> Floats:
        """``[stake, first, second, case, column]``: how often two cards are played on.

        The pair is split as often as it may be. Only the sum over the cases is a true frequency.
        """
        first, *later = self.weights[ALWAYS_RESPLIT][:, self._matches().astype(np.intp)]
        met: Floats = np.array([first, sum(later)])[:, None, :, :, None] * self._second_cards(())
        return met

    def new_hand_chances(self, pair: tuple[int, ...]) -> Floats:
        """``[kind, column]``: the chance that a card which matches the pair is of each kind."""
        held = np.tile(self._shoe.game.groups.held(pair), (len(self.kinds), 1))
        chances = self._shoe.chances(held, np.array(self.kinds))[:, 0]
        return share(chances, chances.sum(axis=0))

    def play_of(self, chart: Grid) -> tuple[Indexes, Indexes]:
        """Return a chart's moves, and its plan in each column.

        A chart that splits may still stand on the pair that follows, where only a split hand may.
        """
        shoe, hands = self._shoe, self.hands
        moves, plans = hands.moves_of(chart), np.full(len(shoe.ups), ALWAYS_RESPLIT)
        for start in set(hands.starts) if self.most_hands > 2 else ():
            pair = hands.states.all[hands.state[start]].hand
            for column, (up, showing) in enumerate(zip(shoe.ups, shoe.showing, strict=True)):
                legal = pair.actions[Situation(room_to_split=True, ace_up=showing.ace_up)]
                if Action.SPLIT in legal and (move := choose(chart, pair, up, legal)) in MOVES:
                    moves[start, column], plans[column] = MOVES.index(move), NEVER_RESPLIT
        return moves, plans

    def most_points(self) -> int:
        """Return the most that the cards of all the hands can add up to."""
        return (self.most_hands + self._waiting - 2) * self.hands.most_points()

    def _matches(self) -> Flags:
        return np.array([kind in self.kinds for kind in self._shoe.game.groups.kinds])

    def _second_cards(self, known: tuple[int, ...]) -> Floats:
        """``[first, second, case, column]``: the chance of the second card, and of the case."""
        shoe, groups = self._shoe, self._shoe.game.groups
        firsts, seconds = np.array(list(product(self.kinds, groups.kinds))).T
        others = self.others._replace(known=known)
        chances = shoe.chances(groups.taken * groups.one_card[firsts], seconds, others)
        chances = chances.reshape(len(self.kinds), len(groups.kinds), *chances.shape[1:])
        # These are the chances that the next 0, 1, 2... cards all match the pair.
        matches = shoe.matching_chances(self.others)
        runs = np.vstack([np.ones_like(matches[0]), matches[:-1].cumprod(axis=0)])
        return np.asarray(chances * runs)

    def _by_first_card(self, start_values: Floats, known: tuple[int, ...]) -> Floats:
        """``[stake, first, second matches, case, column]``, from ``[start, case, column]``."""
        chances, matches = self._second_cards(known), self._matches()
        terms = start_values.reshape(2, *chances.shape) * chances
        return np.stack([terms[:, :, ~matches].sum(axis=2), terms[:, :, matches].sum(axis=2)], 2)

    def _hands_with(self, first_stake: StakeInBets, later_stake: StakeInBets) -> ReachableHands:
        game, lone = self._shoe.game, self._shoe.game.judge.empty_split_hand
        starts = list(product((first_stake, later_stake), product(self.kinds, game.groups.kinds)))
        states = [game.after(StakedHand(lone, stake), two) for stake, two in starts]
        return ReachableHands(
            self._shoe, states, np.array([game.groups.held(two) for _, two in starts])
        )

    def _matching_cards(self) -> int:
        return int(self._shoe.cards[self.kinds].sum())

    def _can_value(self, hands: int) -> bool:
        lasts = self._shoe.lasts(hands * self.hands.most_points())
        return lasts and bool(self._term_sizes(hands).sum() < _MOST_CANCELLING)

    def _term_sizes(self, hands: int) -> Floats:
        """Return a bound on each case's weight times the chance of that many matching cards."""
        groups = self._shoe.game.groups
        weights = np.abs(weights_for(hands, self._waiting)).max(axis=(0, 1, 2))
        gone = groups.taken * np.arange(len(weights) - 1, dtype=np.float64)
        size = groups.size(self._shoe.cards) - groups.taken * (len(self._shoe.ups[0]) + 1)
        matches = share(np.maximum(self._matching_cards() - gone, 0), size - gone)
        sizes: Floats = weights * np.cumprod([1, *matches])
        return sizes


def _may_escape_cap(hands: ReachableHands) -> bool:
    """Say whether a natural that takes only the opening bet may take nothing from some hand."""
    shoe, states = hands.shoe, hands.states
    if not (shoe.game.caps_losses and shoe.plays_into_natural.any()):
        return False
    ends = [*compress(states.all, states.ever_legal[:, STAND])]
    ends += [state.surrendered() for state in compress(states.all, states.ever_legal[:, SURRENDER])]
    return not all(
        end.hand.against[natural].capped for end in ends for natural in shoe.game.naturals
    )


class SplitValues(NamedTuple):
    """The values of a split's hands, for any first cards."""

    split: Split
    moves: Indexes
    by_first_card: Callable[[tuple[int, ...]], Floats]
    """It takes the kinds that are known to lie in the other hands."""

    def of(self, *kinds: int) -> Floats:
        """``[hand, plan, column]`` for hands that start with these kinds, and then for new ones."""
        split, terms = self.split, []
        for hand, kind in enumerate(kinds):
            others = tuple(sorted(kinds[:hand] + kinds[hand + 1 :]))
            terms.append(self.by_first_card(others)[min(hand, 1), split.kinds.index(kind)])
        if split.weights[:, NEW_HAND].any():
            new = self.by_first_card(tuple(sorted(kinds)))[1]
            terms.append(np.einsum("kmnc,kc->mnc", new, split.new_hand_chances(kinds)))
        values: Floats = np.einsum("phmn,hmnc->hpc", split.weights[:, : len(terms)], terms)
        return values
