"""What each action is worth in each cell of a chart, at each count.

The analyser values a few average shoes. The cards on the table are part of the count too, so each
cell's values are plotted at the richness that its own hands leave, and fitted with a cubic.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress
from typing import TypeAlias

import numpy as np
from numpy.polynomial.polynomial import polyfit, polyval

from cardrules._judging.verdicts import insurance_verdict
from cardrules._values.action import Action
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import Cell, Row, column_of, row_of
from cardrules.analysis._model.arrays import Counts, Flags, Floats, share, sum_by
from cardrules.analysis._model.game import Game
from cardrules.analysis._model.states import ACTIONS, MOVES, SPLIT
from cardrules.analysis._play.round import Round
from cardrules.simulation._counts.average_shoes import AverageShoes

Choice: TypeAlias = tuple[Action, ...]
"""The legal actions of some hands."""

_PARTS = 100
"""An average shoe holds fractions of cards, so the analyser is given it in hundredths."""
_SHOES, _DEGREE = 5, 3

# A *line* is a vector of these three and each action's value, all weighted by the frequency.
_FREQUENCY, _TAGS_SEEN, _CARDS_SEEN, _VALUES = 0, 1, 2, slice(3, None)


class ValuesByCount:
    def __init__(self, shoes: AverageShoes, chart: Chart) -> None:
        self._shoes, self._chart = shoes, chart
        self._game = Game(shoes.rules)
        groups = self._game.groups
        groups.taken = _PARTS
        in_value = np.zeros((len(shoes.copies), len(groups.values)))
        in_value[list(groups.value_of), list(groups.value_of.values())] = 1
        self._value_tags = share((shoes.copies * shoes.tags) @ in_value, shoes.copies @ in_value)

        lines: defaultdict[tuple[Cell, Choice], dict[float, Floats]] = defaultdict(dict)
        insurance: dict[float, Floats] = {}
        for richness in np.linspace(-shoes.max_richness, shoes.max_richness, _SHOES):
            parts = {code: round(n * _PARTS) for code, n in enumerate(shoes.shoe(richness)) if n}
            dealt = Round(self._game, groups.count(parts))
            for key, line in self._lines(dealt):
                lines[key][richness] = lines[key].get(richness, 0) + line
            if (line := self._insurance_line(dealt))[_FREQUENCY]:
                insurance[richness] = line

        self.cells: defaultdict[Cell, dict[Choice, Floats]] = defaultdict(dict)
        """``[count, action]``: its value, times how often a round has this choice in this cell."""
        for (cell, choice), by_richness in lines.items():
            if cell in chart.cells and len(choice) > 1 and len(by_richness) == _SHOES:
                self.cells[cell][choice] = self._curves(by_richness)
        self.insurance = self._curves(insurance)[:, 0] if insurance else 0 * shoes.richness
        """The value of insuring, by count."""

    def _lines(self, dealt: Round) -> Iterator[tuple[tuple[Cell, Choice], Floats]]:
        rules, deals, hands = self._game.rules, dealt.deals, dealt.deals.hands
        play = hands.play()
        options = deals.options(play, {s: deals.splitting(s, None) for s in deals.splits})
        playing_on = options.max(axis=2) + dealt.ended_by_natural()
        met = dealt.up_chances * deals.card_chances
        met *= ~dealt.early_surrenders(playing_on, self._chart)

        # Hands are met as the chart plays, so that each cell keeps its hands at every count.
        made = np.eye(len(MOVES))[hands.moves_of(self._chart)]
        unsplit = met * (deals.choices(options, self._chart) != SPLIT)
        reach = hands.reach(unsplit[:, None], made)[:, 0]
        values = np.pad(play.move_values, [(0, 0), (0, 0), (0, 1)], constant_values=-np.inf)
        values[hands.starts] = options
        by_state = sum_by(
            hands.state, self._weighted(dealt, hands.held, values, reach), len(hands.states.all)
        )
        legal = np.pad(hands.states.legal[:, dealt.shoe.ace_up], [(0, 0), (0, 0), (0, 1)])
        rows = [row_of(rules, state.hand, can_split=False) for state in hands.states.all]
        yield from self._by_cell(dealt, rows, legal, by_state)

        for pairs in deals.splits.values():
            held = deals.held[pairs]
            rows = [row_of(rules, deals.states[pair].hand, can_split=True) for pair in pairs]
            by_pair = self._weighted(dealt, held, options[pairs], met[pairs])
            yield from self._by_cell(dealt, rows, np.isfinite(options[pairs]), by_pair)

    def _insurance_line(self, dealt: Round) -> Floats:
        rules, shoe = self._game.rules, dealt.shoe
        won, lost = (float(insurance_verdict(rules, wins).per_real) for wins in (True, False))
        held = dealt.deals.held
        natural = shoe.natural_odds(held).sum(axis=2, keepdims=True)
        met = dealt.chances * [showing.offers_insurance for showing in shoe.showing]
        lines = self._weighted(dealt, held, natural * won + (1 - natural) * lost, met)
        line: Floats = lines.sum(axis=(0, 1))
        return line

    def _weighted(self, dealt: Round, held: Counts, values: Floats, met: Floats) -> Floats:
        """Return the line of each ``[hand, column]``."""
        groups = self._game.groups
        ups = np.array([groups.count(up) for up in dealt.shoe.ups])
        seen = (held[:, None] / _PARTS + ups)[..., : len(groups.values)]
        figures = [np.ones_like(met), seen @ self._value_tags, seen.sum(axis=2)]
        lines: Floats = np.dstack([*figures, np.where(np.isfinite(values), values, 0)])
        return lines * met[..., None]

    def _by_cell(
        self, dealt: Round, rows: list[Row], legal: Flags, lines: Floats
    ) -> Iterator[tuple[tuple[Cell, Choice], Floats]]:
        columns = [column_of(self._game.rules, up) for up in dealt.shoe.ups]
        for hand, column in np.argwhere(lines[..., _FREQUENCY] > 0):
            choice = tuple(compress(ACTIONS, legal[hand, column]))
            yield (Cell(rows[hand], columns[column]), choice), lines[hand, column]

    def _curves(self, by_richness: dict[float, Floats]) -> Floats:
        """Interpolate the lines, to give weighted values by ``[count, action]``."""
        shoes, lines = self._shoes, np.array(list(by_richness.values()))
        means = lines / lines[:, _FREQUENCY, None]
        richness = shoes.richness_after(
            np.array(list(by_richness)), means[:, _TAGS_SEEN], means[:, _CARDS_SEEN]
        )
        curves = polyfit(richness / shoes.max_richness, means[:, _VALUES], _DEGREE)
        met = np.interp(shoes.richness, richness, lines[:, _FREQUENCY])
        fitted: Floats = (polyval(shoes.richness / shoes.max_richness, curves) * met).T
        return fitted
