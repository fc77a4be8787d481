"""The odds of a whole round: its branches, added up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from math import fsum, prod

from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, simplest
from cardrules.analysis._chart import Chart
from cardrules.analysis._edges.house_edge import check_chart_fits
from cardrules.analysis._model.cards_left import cards_left
from cardrules.analysis._model.game import game_of
from cardrules.analysis._model.limits import unsupported
from cardrules.analysis._outcomes import by_listing
from cardrules.analysis._outcomes.branches import Branching
from cardrules.analysis._outcomes.by_listing import FinishOdds, NetOdds
from cardrules.analysis._outcomes.by_series import SeriesTooSlow, odds_by_series
from cardrules.analysis._outcomes.split_branches import NEGLIGIBLE
from cardrules.analysis._outcomes.ways import Branch, FullShoe
from cardrules.analysis._play.round import round_from

FEW_COMBINATIONS = 5_000
"""Up to this many combinations, listing is quicker than the series."""


def outcome_odds(rules: TableRules, chart: Chart | None = None) -> Mapping[Money, float]:
    """Return the chance of each net result of a round, in opening bets, from worst to best.

    It is for the round and the play that ``house_edge`` prices, so its mean is minus that edge.

    Raises ``UnsupportedRules`` for rules that it cannot answer exactly.
    """
    check_chart_fits(chart, require_rules(rules))
    return RoundOdds(rules, chart).by_net()


class RoundOdds:
    """One box's round off the top of a full shoe, played by ``chart`` or else best."""

    def __init__(self, rules: TableRules, chart: Chart | None = None) -> None:
        self.game = game_of(rules)
        if rules.switch_second_cards:
            cause = "a switch gives a box too many ways to be played to list their results"
            raise unsupported("too_large", cause)
        played = round_from(self.game, cards_left(rules, None))
        self._full_shoe = FullShoe(self.game, played.shoe.cards)
        self._branches = list(Branching(self._full_shoe, played, chart).branches())

    def by_net(
        self, tracked: Callable[[Sequence[Branch]], Iterable[Branch]] = iter
    ) -> Mapping[Money, float]:
        """Return each result's chance. ``tracked`` wraps the long loop, to show progress."""
        parts: defaultdict[Money, list[float]] = defaultdict(list)
        for branch in tracked(self._branches):
            for net, odds in self._odds_of(branch).items():
                parts[net * branch.bets] += odds[branch.endings].tolist()
        chances = ((simplest(net), fsum(parts[net])) for net in sorted(parts))
        return FrozenMap((net, chance) for net, chance in chances if chance > NEGLIGIBLE)

    def by_finish(self) -> Iterator[FinishOdds]:
        """Yield how often each finish is reached. One finish may be yielded many times."""
        return by_listing.finish_odds(self._full_shoe, self._branches)

    def _odds_of(self, branch: Branch) -> NetOdds:
        hands = len(next(iter(branch.boxes)))
        values = self._full_shoe.unpacked(branch.known)[:, self.game.groups.values]
        follows_redraws = (values != values[0]).any()
        combinations = sum(prod(len(hand.sets) for hand in box) for box in branch.boxes)
        if combinations > FEW_COMBINATIONS and (hands > 2 or (hands == 2 and follows_redraws)):
            with suppress(SeriesTooSlow):
                return odds_by_series(self._full_shoe, branch)
        return by_listing.odds_by_listing(self._full_shoe, branch)
