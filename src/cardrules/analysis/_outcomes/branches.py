"""Sorts all rounds into branches, by the dealer's face-up cards and the box's hands."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache, reduce
from itertools import permutations
from typing import NamedTuple

import numpy as np

from cardrules.analysis._chart import Chart
from cardrules.analysis._model.arrays import Flags, Indexes
from cardrules.analysis._model.states import HIT, SPLIT, finish_of
from cardrules.analysis._outcomes.split_branches import SplitBranches
from cardrules.analysis._outcomes.ways import (
    Branch,
    FullShoe,
    HandWalker,
    HandWays,
    Ways,
    both,
    either,
    grouped,
)
from cardrules.analysis._play.decisions import Decisions
from cardrules.analysis._play.resplits import plans_for
from cardrules.analysis._play.round import Round
from cardrules.analysis._play.shared_cap import refuse_shared_cap
from cardrules.analysis._play.splits import Split

_NOT_SPLIT = -1


class _Deal(NamedTuple):
    """Some openings of one deal, against one column, with one stake."""

    play: Decisions
    column: int
    openings: Flags
    start: Branch
    """It holds what its branches share."""


class Branching:
    """The branches of a round that is played by ``chart``, or else best."""

    def __init__(self, shoe: FullShoe, played: Round, chart: Chart | None) -> None:
        self._full_shoe, self._composition = shoe, played.shoe
        self._play = Decisions(played.deals, chart)
        values = played.values(self._play)
        self._surrenders, self._bets = values.surrenders, values.bets.astype(np.intp)

    def branches(self) -> Iterator[Branch]:
        all_dealt: list[_Deal] = []
        for deal in self._first_deals():
            surrenders = self._surrenders[:, deal.column]
            playing = deal._replace(openings=deal.openings & ~surrenders)
            surrendering = deal._replace(openings=deal.openings & surrenders)
            yield from self._ended_at_once(surrendering, playing)
            all_dealt += self._kept_or_redrawn(playing)
        plays = {deal.play for deal in all_dealt}
        walkers = {play: HandWalker(self._full_shoe, play.deals.hands) for play in plays}
        for deal in all_dealt:
            yield from self._unsplit(deal, walkers[deal.play])
        yield from self._split(all_dealt)

    def _first_deals(self) -> Iterator[_Deal]:
        game, deals = self._full_shoe.game, self._play.deals
        for column, codes in enumerate(self._composition.ups):
            up = tuple(sorted(game.groups.value_of[code] for code in codes))
            kinds = [game.groups.kind_of[code] for code in codes]
            known = self._drawing(kinds, in_order=bool(game.rules.max_raise))
            endings = ~(game.endings.natural & self._composition.natural_ends_round[column])
            for bets in np.unique(self._bets[:, column]).tolist():
                openings = self._bets[:, column] == bets
                openings[deals.made_by_hit] = False
                start = Branch(up=up, known=known, boxes={}, endings=endings, bets=bets)
                yield _Deal(play=self._play, column=column, openings=openings, start=start)

    def _ended_at_once(self, surrendering: _Deal, playing: _Deal) -> Iterator[Branch]:
        """Yield the rounds that an early surrender or a peek ends before the play."""
        states, start = self._play.deals.states, playing.start
        surrendered = ((states[at].surrendered(), ways) for at, ways in self._dealt(surrendering))
        beaten = ((states[at], ways) for at, ways in self._dealt(playing))
        for finishes, endings in (
            (surrendered, np.ones_like(start.endings)),
            (beaten, ~start.endings),
        ):
            if endings.any() and (by_finish := grouped(finishes)):
                hand = HandWays(self._full_shoe, by_finish)
                yield start._replace(boxes={(hand,): 1}, endings=endings)

    def _kept_or_redrawn(self, deal: _Deal) -> Iterator[_Deal]:
        play, column, openings, start = deal
        redraws = openings & play.redraws[:, column]
        kept = openings & ~redraws
        hits = kept & (play.chosen[:, column] == HIT)
        kept[play.deals.made_by_hit] = hits[play.deals.hit_from]
        yield deal._replace(openings=kept)
        for new, discarding in play.deals.after_redraw.items():
            discarded = self._dealt(deal._replace(openings=redraws))
            if known := both(start.known, either(w for at, w in discarded if at in discarding)):
                any_opening = np.ones(len(new.openings), np.bool_)
                redrawn = deal._replace(play=play.after_redraw[new], openings=any_opening)
                yield redrawn._replace(start=start._replace(known=known))

    def _unsplit(self, deal: _Deal, walker: HandWalker) -> Iterator[Branch]:
        deals, chosen = deal.play.deals, deal.play.chosen[:, deal.column]
        playing = deal.openings & (chosen != SPLIT)
        moves = deal.play.play.moves[:, deal.column].copy()
        moves[deals.hands.starts[playing]] = chosen[playing]
        dealt = self._dealt(deal._replace(openings=playing))
        starts = grouped((int(deals.hands.starts[at]), ways) for at, ways in dealt)
        finishes = list(walker.by_finish(starts, moves).items())
        # A lone card's draws to a pair are no part of the walk, which has counted them as busts.
        for pair, lone in zip(deals.made_by_hit, deals.hit_from, strict=True):
            if deal.openings[pair]:
                bust = finish_of(self._full_shoe.game, deals.states[lone], HIT)
                finishes.append((bust, both(self._drawing(deals.openings[pair], True), {0: -1})))
        if len((hand := HandWays(self._full_shoe, grouped(finishes))).sets):
            yield deal.start._replace(boxes={(hand,): 1})

    def _split(self, all_dealt: Sequence[_Deal]) -> Iterator[Branch]:
        """Splits that are played alike are put together, whatever led to them."""
        alike: dict[Hashable, tuple[Split, Indexes, Indexes, list[Branch]]] = {}
        split_play = cache(_moves_and_plans)
        for play, column, openings, start in all_dealt:
            made = openings & (play.chosen[:, column] == SPLIT)
            for split in (split for split, pairs in play.deals.splits.items() if made[pairs].any()):
                if split.cap_passes_on:
                    raise refuse_shared_cap()
                all_moves, all_plans = split_play(play, split)
                moves = all_moves[:, column]
                plans = _plans_by_cards(play, split, column, made, all_plans)
                arrays = (each.tobytes() for each in (moves, plans, start.endings))
                key = play is self._play, tuple(split.kinds), start.up, start.bets, *arrays
                alike.setdefault(key, (split, moves, plans, []))[3].append(start)
        walker_for = cache(lambda split: HandWalker(self._full_shoe, split.hands))
        for split, moves, plans, starts in alike.values():
            splitter = SplitBranches(self._full_shoe, split, walker_for(split), moves)
            start = starts[0]._replace(known=either(each.known for each in starts))
            for plan, firsts, seconds in _blocks(plans):
                limits = plans_for(split.most_hands)[plan]
                yield from splitter.branches(start, limits, firsts, seconds)

    def _dealt(self, deal: _Deal) -> Iterator[tuple[int, Ways]]:
        for at in np.flatnonzero(deal.openings).tolist():
            yield (
                at,
                self._drawing(deal.play.deals.openings[at], self._full_shoe.game.order_matters),
            )

    def _drawing(self, kinds: Sequence[int], in_order: bool) -> Ways:
        orders: Ways = {0: 1 if in_order else len(set(permutations(kinds)))}
        return reduce(both, (self._full_shoe.one_card[kind] for kind in kinds), orders)


def _moves_and_plans(play: Decisions, split: Split) -> tuple[Indexes, Indexes]:
    """Return the moves by ``[hand, column]``, and the plans by ``[order, opening, column]``."""
    if play.chart is None:
        values = play.deals.split_values(split, split.values(moves := split.best_moves()))
        # Rounding keeps floating-point noise from choosing between equal plans.
        return moves, values.round(13).argmax(axis=3)
    moves, plans = split.play_of(play.chart)
    shape = 2, len(play.deals.splits[split]), len(plans)
    return moves, np.broadcast_to(plans % len(plans_for(split.most_hands)), shape)


def _plans_by_cards(
    play: Decisions, split: Split, column: int, made: Flags, plans: Indexes
) -> Indexes:
    """Return one column's plans by the indexes of the pair's two cards among the split's kinds."""
    deals, found = play.deals, {}
    for row, opening in enumerate(deals.splits[split]):
        cards = tuple(map(split.kinds.index, deals.openings[opening]))
        orders = [cards] if deals.shoe.game.order_matters else [cards, cards[::-1]]
        for order, pair in enumerate(orders if deals.card_chances[opening, column] else ()):
            found[pair] = plans[order, row, column] if made[opening] else _NOT_SPLIT
    # A pair that the shoe cannot deal goes with the others, so that their suits cancel out.
    by_cards = np.full((len(split.kinds),) * 2, next(iter(found.values()), _NOT_SPLIT))
    for pair, plan in found.items():
        by_cards[pair] = plan
    return by_cards


def _blocks(plans: Indexes) -> Iterator[tuple[int, tuple[int, ...], tuple[int, ...]]]:
    """Yield each plan with sets of first and second cards, any two of which are split by it."""
    blocks = defaultdict(list)
    for first, row in enumerate(plans):
        for plan in set(row.tolist()) - {_NOT_SPLIT}:
            blocks[plan, tuple(np.flatnonzero(row == plan).tolist())].append(first)
    return ((plan, tuple(firsts), seconds) for (plan, seconds), firsts in blocks.items())
