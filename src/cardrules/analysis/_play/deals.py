"""The hands that a box can be dealt from one shoe, and what playing each is worth."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import chain, combinations_with_replacement, product

import numpy as np

from cardrules._judging.judge import HandState
from cardrules.analysis._chart.cells import Grid, choose
from cardrules.analysis._model.arrays import Counts, Flags, Floats, Indexes, pick
from cardrules.analysis._model.game import StakedHand
from cardrules.analysis._model.limits import MAX_POSITIONS_IN_ALL, check_size
from cardrules.analysis._model.shoe import ShoeComposition
from cardrules.analysis._model.states import ACTIONS, HIT, SPLIT, may_split
from cardrules.analysis._play.hands import Play, ReachableHands
from cardrules.analysis._play.shared_cap import with_cap
from cardrules.analysis._play.splits import Split, SplitValues


class Deals:
    """Every opening, in each of the shoe's columns.

    The cards are dealt to ``empty``, and ``first`` is the kind of the first if that is known.
    In a one-card deal the pairs that a hit can make are openings too, which are never dealt.
    Split hands are played as in ``like``, the deals from a shoe that this one is a part of.
    """

    def __init__(
        self,
        shoe: ShoeComposition,
        empty: StakedHand,
        *,
        first: int | None = None,
        redrawn: bool = False,
        like: "Deals | None" = None,
    ) -> None:
        self.shoe, self._empty = shoe, empty
        groups, rules = shoe.game.groups, shoe.game.rules
        self._in_order = first is not None or shoe.game.order_matters
        self.openings = self._openings(first)
        self.states = [shoe.game.after(empty, opening) for opening in self.openings]
        self.held: Counts = np.array([groups.held(opening) for opening in self.openings])
        self.hands = ReachableHands(shoe, self.states, self.held)
        self.split_of: dict[object, Split] = {}
        """Its keys are those of ``Facts.pair``."""
        self.splits = self._splits(like.split_of if like else {})
        """Each split, and the openings that may make it."""

        is_dealt = np.array([len(opening) == rules.cards_dealt for opening in self.openings])
        self.made_by_hit = np.flatnonzero(~is_dealt)
        lone_cards = [self.openings[pair][:1] for pair in self.made_by_hit]
        self.hit_from = np.array(list(map(self.openings.index, lone_cards)), np.intp)
        """For each opening that is made by a hit, the opening that hits."""
        self.second_chances = self._second_chances()
        """``[opening, column]``: the chance of the second card, once the first is dealt."""
        self.card_chances = self.second_chances * (self._first_chances() if first is None else 1)
        self.chances: Floats = self.card_chances * is_dealt[:, None]
        """``[opening, column]``: the chance of being dealt it, given the column."""

        self.discards: dict[tuple[int, ...], list[int]] = {}
        """Each two kinds that may be redrawn, and their openings."""
        for opening, state in enumerate(self.states if rules.redraw_on and not redrawn else ()):
            if state.hand.may_redraw:
                self.discards.setdefault(tuple(sorted(self.openings[opening])), []).append(opening)

    def options(
        self, play: Play, splitting: Mapping[Split, Floats], chart: Grid | None = None
    ) -> Floats:
        """``[opening, column, action]``: the value of each of ``ACTIONS``, or minus infinity."""
        split_values = np.full(self.chances.shape, -np.inf)
        for split, values in splitting.items():
            split_values[self.splits[split]] = values
        options = np.dstack([play.move_values[self.hands.starts], split_values])
        if len(pairs := self.made_by_hit):
            # The hands have left these draws out, and so counted them as going bust.
            values = pick(options, self.choices(options, chart))[pairs]
            gains = values - self.hands.bust_values(self.hands.starts[pairs])
            np.add.at(options[:, :, HIT], self.hit_from, gains * self.second_chances[pairs])
        return options

    def choices(self, options: Floats, chart: Grid | None) -> Indexes:
        """``[opening, column]``: the first action, which is the chart's or else the best."""
        if chart is None:
            best: Indexes = options.argmax(axis=2)
            return best
        chosen = self.hands.moves_of(chart)[self.hands.starts]
        for split, openings in self.splits.items():
            chosen[openings] = self.charted_pairs(split, chart)
        return chosen

    def splitting(self, split: Split, chart: Grid | None, play: Play | None = None) -> Floats:
        """``[opening, column]`` for the split's openings, by the chart's plan or else the best.

        With the ``play`` of unsplit hands, a split that will not be made may be overvalued.
        """
        moves, plans = split.play_of(chart) if chart else (split.best_moves(), None)
        openings = self.splits[split]
        to_beat = np.full((len(openings), len(self.shoe.ups)), -np.inf)
        if play and chart:
            to_beat[self.charted_pairs(split, chart) != SPLIT] = np.inf
        elif play:
            to_beat = play.values[self.hands.starts[openings]]
        return self.value_of_plans(split, split.values(moves), plans, to_beat)

    def value_of_plans(
        self, split: Split, values: SplitValues, plans: Indexes | None, to_beat: Floats
    ) -> Floats:
        """``[opening, column]``: the split's value by each column's plan, or else by the best."""
        by_plan = self.split_values(split, values)
        if plans is not None:
            is_planned = np.eye(by_plan.shape[3], dtype=np.bool_)[plans]
            by_plan = np.where(is_planned, by_plan, -np.inf)
        if split.cap_passes_on:
            by_plan = self._with_cap(split, values.moves, by_plan, to_beat)
        by_opening: Floats = by_plan.max(axis=3).mean(axis=0)
        return by_opening

    def split_values(self, split: Split, values: SplitValues) -> Floats:
        """``[order, opening, column, plan]`` for the split's openings, by which card is first."""
        orders = self._orders(split)
        by_pair = {pair: values.of(*pair).sum(axis=0).T for pair in set(chain(*orders))}
        return np.array([[by_pair[pair] for pair in pairs] for pairs in orders])

    @cached_property
    def after_redraw(self) -> dict["Deals", list[int]]:
        """The deals that can follow a redraw, each with the openings whose discards lead to it."""
        check_size(self.positions(), MAX_POSITIONS_IN_ALL, "positions with the redraws")
        empty = self._empty._replace(hand=self.shoe.game.judge.empty_altered_hand)
        shoes = ((self.shoe.without(self.held[each[0]]), each) for each in self.discards.values())
        return {Deals(shoe, empty, redrawn=True, like=self): openings for shoe, openings in shoes}

    def accepts(
        self,
        accepting: Floats,
        declining: Floats,
        chart: Grid | None,
        charted: Callable[[Grid, HandState, bytes], bool],
    ) -> Flags:
        """Say where an offer is accepted. ``accepting`` is minus infinity where it is not made."""
        if chart is None:
            return accepting > declining
        accepted = np.isfinite(accepting)
        for opening, column in np.argwhere(accepted):
            hand, up = self.states[opening].hand, self.shoe.ups[column]
            accepted[opening, column] = charted(chart, hand, up)
        return accepted

    def charted_pairs(self, split: Split, chart: Grid) -> Indexes:
        """Return the chart's action by ``[opening, column]``, for the split's openings."""
        shoe, openings = self.shoe, self.splits[split]
        chosen = np.empty((len(openings), len(shoe.ups)), np.intp)
        for row, column in np.ndindex(chosen.shape):
            pair = self.states[openings[row]]
            legal = shoe.game.opening_actions(pair, shoe.showing[column].ace_up)
            chosen[row, column] = ACTIONS.index(choose(chart, pair.hand, shoe.ups[column], legal))
        return chosen

    def positions(self) -> int:
        """Return a measure of the work that it takes to value these deals."""
        return len(self.hands.state) * len(self.shoe.ups) * (1 + len(self.discards))

    def most_points(self) -> int:
        """Return the most that all the cards of the box can add up to."""
        most = [self.hands.most_points(), *(split.most_points() for split in self.splits)]
        if self.discards:
            discarded = 2 * max(self.shoe.game.points)
            most += [new.most_points() + discarded for new in self.after_redraw]
        return max(most)

    def _openings(self, first: int | None) -> list[tuple[int, ...]]:
        game = self.shoe.game
        kinds = game.groups.kinds_in(self.shoe.cards)
        firsts = kinds if first is None else [first]
        if game.rules.cards_dealt == 1:
            twos = product(firsts, kinds)
            return [*zip(firsts), *(two for two in twos if may_split(game.after(self._empty, two)))]
        if self._in_order:
            return list(product(firsts, kinds))
        return list(combinations_with_replacement(kinds, 2))

    def _splits(self, known: Mapping[object, Split]) -> dict[Split, list[int]]:
        by_pair: dict[object, list[int]] = {}
        for opening, state in enumerate(self.states):
            if may_split(state):
                by_pair.setdefault(state.hand.facts.pair, []).append(opening)
        for pair, openings in by_pair.items():
            state, kind = self.states[openings[0]], self.openings[openings[0]][0]
            split = known.get(pair) or Split(self.shoe, state, kind)
            self.split_of[pair] = split.in_shoe(self.shoe)
        return {self.split_of[pair]: openings for pair, openings in by_pair.items()}

    def _orders(self, split: Split) -> list[list[tuple[int, ...]]]:
        pairs = [self.openings[at] for at in self.splits[split]]
        return [pairs] if self._in_order else [pairs, [pair[::-1] for pair in pairs]]

    def _with_cap(self, split: Split, moves: Indexes, by_plan: Floats, to_beat: Floats) -> Floats:
        """Charge the cap. A pair's two orders are averaged, so both are exact if either may win."""
        capped = np.empty_like(by_plan)
        for at, orders in enumerate(zip(*self._orders(split), strict=True)):
            rival = to_beat[at]
            for _ in range(len(set(orders))):
                values = {
                    pair: with_cap(split, moves, pair, by_plan[orders.index(pair), at], rival)
                    for pair in set(orders)
                }
                capped[:, at] = [values[pair] for pair in orders]
                rival = np.where(capped[:, at].max(axis=(0, 2)) > rival, -np.inf, rival)
        return capped

    def _first_chances(self) -> Floats:
        """Where the order does not matter, either card of an opening may come first."""
        firsts = np.array([opening[0] for opening in self.openings])
        orders = [1 if self._in_order else len(set(opening)) for opening in self.openings]
        chances: Floats = self.shoe.chances(0 * self.held, firsts)[:, 0] * np.c_[orders]
        return chances

    def _second_chances(self) -> Floats:
        groups = self.shoe.game.groups
        firsts, lasts = np.array([(opening[0], opening[-1]) for opening in self.openings]).T
        chances = self.shoe.chances(groups.taken * groups.one_card[firsts], lasts)[:, 0]
        return np.where([[len(opening) == 2] for opening in self.openings], chances, 1)
