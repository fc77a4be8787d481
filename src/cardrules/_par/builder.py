"""Works out a sheet's figures: exactly if possible, and otherwise by simulation."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, partial
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from attrs import evolve

from cardrules._judging.deck import deck_of
from cardrules._judging.judge import judge_of
from cardrules._par.differences import Difference, differences
from cardrules._par.exact import exact_averages, exact_side_bet
from cardrules._par.exposure import exposure_of
from cardrules._par.findings import (
    Averages,
    Comparison,
    Edge,
    Figure,
    Findings,
    NetResults,
    Removals,
    RuleWorth,
    SideBetOdds,
)
from cardrules._par.moments import net_results
from cardrules._par.second_process import in_second_process
from cardrules._rules.side_bet import MAIN, SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values.errors import InvalidRules, UnsupportedRules
from cardrules._values.frozen_map import FrozenMap
from cardrules.analysis._edges.effects_of_removal import Effects, effects_by_card
from cardrules.analysis._edges.house_edge import house_edge
from cardrules.analysis._model.game import game_of
from cardrules.analysis._model.odds_cache import sharing_dealer_odds
from cardrules.analysis._outcomes.round_odds import RoundOdds
from cardrules.analysis._strategy.basic_strategy import basic_strategy

# The simulator has its own extra, so it is imported only when a figure needs it.
if TYPE_CHECKING:
    from cardrules._par.simulated import Sample

T = TypeVar("T")
Progress = Callable[[float], object]
_Awaited = Callable[[], Effects | None]

_FEW_VALUES = 6
"""With no more values of cards than this, even a redraw or a switch is quick to price."""


class SheetBuilder:
    def __init__(self, rules: TableRules, thorough: bool, progress: Progress) -> None:
        self._rules = rules
        self._skips_slow_figures = not thorough and _is_slow_to_price(rules)
        self._progress = progress
        self._done = 0.0
        self._seeds = count(1)
        """Each run has its own, so that their errors are independent."""
        self._inexact: dict[tuple[str, str], list[str]] = {}
        """What has no exact answer, by the cause and by what was done instead."""

    def findings(self, preset: TableRules) -> Findings:
        with sharing_dealer_odds(), self._main_effects_meanwhile() as main_effects:
            return self._findings(preset, main_effects)

    def _main_effects_meanwhile(self) -> AbstractContextManager[_Awaited]:
        """They are a third of the work, which is worth a process where a full deck is split."""
        rules = self._rules
        takes_long = rules.decks and rules.max_hands > 1 and _has_many_values(rules)
        if takes_long and not self._skips_slow_figures:
            return in_second_process(partial(effects_by_card, rules, MAIN))
        return nullcontext(lambda: None)

    def _findings(self, preset: TableRules, main_effects: _Awaited) -> Findings:
        rules = self._rules
        edge = self._edge(rules, "the house edge")
        self._reached(0.04)
        chart = self._if_exact("the chart", partial(basic_strategy, rules))
        chart_edge = None
        if chart and not self._skips_slow_figures:
            chart_edge = self._if_exact("the chart's edge", partial(house_edge, rules, chart))
        self._reached(0.12)
        results, averages = self._main_wager()
        exposure = self._if_exact("the most won and lost", lambda: exposure_of(game_of(rules)))
        side_bets = tuple(map(self._side_bet, rules.side_bets))
        self._reached(0.5)
        comparison = self._comparison(preset, edge, until=0.65)
        effects = self._effects(main_effects, until=0.98)
        self._reached(1)
        return Findings(
            rules=rules,
            chart=chart,
            edge=edge.figure,
            chart_edge=None if chart_edge is None else Figure(chart_edge),
            results=results,
            averages=averages,
            exposure=exposure,
            comparison=comparison,
            side_bets=side_bets,
            removals=Removals(deck_of(rules), effects),
            notes=tuple(self._notes()),
        )

    def _notes(self) -> Iterator[str]:
        for (cause, instead), what in self._inexact.items():
            yield f"{instead}: {'; '.join(dict.fromkeys(what))}. There is {cause}."
        if self._skips_slow_figures:
            yield (
                "A redraw or a switch is slow to price, so the chart's edge and the main wager's "
                "effects of removal are left out. A thorough sheet has them, and may take minutes."
            )

    def _edge(self, rules: TableRules, what: str) -> Edge:
        try:
            return Edge(Figure(house_edge(rules)))
        except UnsupportedRules as refusal:
            from cardrules._par.simulated import simulated_edge

            edge, how = simulated_edge(rules, next(self._seeds))
            self._note(what, refusal, f"Simulated for {how}")
            return edge

    def _main_wager(self) -> tuple[NetResults, Averages]:
        try:
            odds = RoundOdds(self._rules)
            averages = exact_averages(odds)
        except UnsupportedRules as refusal:
            sample = self._sampled("the net results, the stakes and the hands paid", refusal)
            return sample.net_results(), sample.averages()
        self._reached(0.2)
        try:
            return net_results(odds.by_net(partial(self._tracked, 0.45)), rounds=None), averages
        except UnsupportedRules as refusal:
            return self._sampled("the net results", refusal).net_results(), averages

    def _side_bet(self, bet: SideBet) -> SideBetOdds:
        if isinstance(found := self._exact_side_bets[bet.name], UnsupportedRules):
            return self._sampled(self._rules.term(bet.name), found).side_bet(bet)
        return found

    @cached_property
    def _exact_side_bets(self) -> dict[str, SideBetOdds | UnsupportedRules]:
        found: dict[str, SideBetOdds | UnsupportedRules] = {}
        for bet in self._rules.side_bets:
            try:
                found[bet.name] = exact_side_bet(self._rules, bet)
            except UnsupportedRules as refusal:
                found[bet.name] = refusal
        return found

    def _comparison(self, preset: TableRules, edge: Edge, until: float) -> Comparison:
        def worth(each: Difference) -> RuleWorth:
            try:
                without = evolve(self._rules, **each.undone)
            except InvalidRules:
                change: Figure | str = "the other rules need it"
            else:
                change = edge.change_from(self._edge(without, "the edge without a rule"))
            return RuleWorth(
                rule=each.rule, in_preset=each.in_preset, here=each.here, change=change
            )

        found = list(differences(self._rules, preset))
        worths = tuple(map(worth, self._tracked(until, found)))
        usual = self._edge(preset, "the preset's edge") if found else edge
        return Comparison(
            preset=preset, preset_edge=usual.figure, rules=worths, together=edge.change_from(usual)
        )

    def _effects(self, main_effects: _Awaited, until: float) -> Mapping[str, Effects]:
        rules, effects = self._rules, {}
        if rules.decks is None:
            return FrozenMap()
        tracked = partial(self._tracked, until)
        wagers = {MAIN: "the main wager"} | {b.name: rules.term(b.name) for b in rules.side_bets}
        if self._skips_slow_figures:
            del wagers[MAIN]
        for wager, name in wagers.items():
            work_out = partial(effects_by_card, rules, wager, tracked)
            ready = main_effects() if wager == MAIN else None
            if found := ready or self._if_exact(f"the effects of removal on {name}", work_out):
                effects[wager] = found
        return FrozenMap(effects.items())

    def _if_exact(self, what: str, work_out: Callable[[], T]) -> T | None:
        try:
            return work_out()
        except UnsupportedRules as refusal:
            self._note(what, refusal, "Left out")
            return None

    def _sampled(self, what: str, refusal: UnsupportedRules) -> "Sample":
        self._note(what, refusal, f"Simulated for {self._sample.how}")
        return self._sample

    @cached_property
    def _sample(self) -> "Sample":
        from cardrules._par.simulated import Sample

        # Side bets are most of a round's work, so only those that need the sample are placed.
        exact = self._exact_side_bets
        inexact = [name for name in exact if isinstance(exact[name], UnsupportedRules)]
        return Sample(self._rules, inexact, partial(self._tracked, 0.5))

    def _note(self, what: str, refusal: UnsupportedRules, instead: str) -> None:
        cause = str(refusal).rpartition(". ")[0] or str(refusal).rpartition(": ")[0]
        cause = cause if cause.startswith("no exact") else f"no exact answer, because {cause}"
        self._inexact.setdefault((cause, instead), []).append(what)

    def _tracked(self, until: float, steps: Sequence[T]) -> Iterator[T]:
        """Yield the steps, while the progress goes from where it is to ``until``."""
        start = self._done
        for taken, step in enumerate(steps, 1):
            yield step
            self._reached(start + (until - start) * taken / len(steps))

    def _reached(self, share: float) -> None:
        if (share := round(share, 2)) > self._done:
            self._done = share
            self._progress(share)


def _is_slow_to_price(rules: TableRules) -> bool:
    """A whole deal is priced for each two cards that can be discarded, or be in the other box."""
    return judge_of(rules).offers_new_cards and _has_many_values(rules)


def _has_many_values(rules: TableRules) -> bool:
    return len({rules.points[rank] for rank in rules.ranks}) > _FEW_VALUES
