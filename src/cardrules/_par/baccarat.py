"""The par sheet of a baccarat game, in which every wager is worked out as a side bet is."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from cardrules._baccarat.judging import deck_of, ratio_of
from cardrules._par import data, sections
from cardrules._par.findings import Figure, Removals, SideBetOdds
from cardrules._par.moments import side_bet_odds
from cardrules._par.sections import EXACT, Grid, Layout, Section, deviation, shown
from cardrules._rules.baccarat.pay_table import PayTable
from cardrules._rules.baccarat.rules import BaccaratRules
from cardrules._text.baccarat import describe, paytable
from cardrules._text.rules_data import rules_to_data
from cardrules._values.errors import UnsupportedRules
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money
from cardrules._values.wording import capitalised, listed
from cardrules.analysis._baccarat.edges import Odds
from cardrules.analysis._edges.effects_of_removal import Effects

_ASSUMPTIONS = (
    "The figures are exact, for the first coup of a full shoe and for a bet that is paid whole."
)
_WAGERS_ACROSS = 4
"""More columns of effects than this do not fit on a line of text."""


class BaccaratFindings(NamedTuple):
    rules: BaccaratRules
    wagers: tuple[SideBetOdds, ...]
    removals: Removals
    preset: BaccaratRules | None
    changes: Mapping[str, float]
    """How much higher each edge is than that of the preset's wager of the same name."""
    notes: tuple[str, ...]

    def countability(self, wager: SideBetOdds) -> float | None:
        size = self.removals.typical_sizes.get(wager.name)
        return size / wager.edge.value if size is not None and wager.edge.value > 0 else None


def findings(
    rules: BaccaratRules, preset: BaccaratRules | None, progress: Callable[[float], object]
) -> BaccaratFindings:
    deck, wagers, effects, changes, notes = deck_of(rules), [], {}, {}, []
    for done, (name, wager) in enumerate(rules.pay_tables.items(), 1):
        try:
            odds = Odds(rules, [wager])
            wagers.append(_lines(rules, wager, odds))
            if not deck.infinite and len(deck.cards) > rules.most_cards:
                effects[name] = _effects(rules, name, odds)
            if preset and (usual := preset.pay_tables.get(name)):
                before = Odds(preset, [usual]).edges(deck_of(preset).counts)
                changes[name] = odds.edges(deck.counts)[name] - before[name]
        except UnsupportedRules as refusal:
            what = "The change in " if wagers and wagers[-1].name == name else ""
            notes.append(capitalised(f"{what}{_title(name)} is left out. There is {refusal}."))
        progress(done / len(rules.pay_tables))
    return BaccaratFindings(
        rules=rules,
        wagers=tuple(wagers),
        removals=Removals(deck, FrozenMap(effects)),
        preset=preset,
        changes=FrozenMap(changes),
        notes=tuple(notes),
    )


def _lines(rules: BaccaratRules, wager: PayTable, odds: Odds) -> SideBetOdds:
    ways = odds.ways(deck_of(rules).counts)[wager.name]
    chances: defaultdict[tuple[tuple[str, ...], Money], float] = defaultdict(float)
    for line, chance in zip((*wager.lines, None), (ways / ways.sum()).tolist(), strict=True):
        chances[(line.name,) if line else (), ratio_of(line)] += chance
    return side_bet_odds(wager, chances, rounds=None, strategy=None)


def _effects(rules: BaccaratRules, name: str, odds: Odds) -> Effects:
    deck = deck_of(rules)

    def edge_without(gone: int | None) -> float:
        return odds.edges([left - (code == gone) for code, left in enumerate(deck.counts)])[name]

    full = edge_without(None)
    return FrozenMap((deck.faces[code], full - edge_without(code)) for code in deck.distinct)


def layout(found: BaccaratFindings) -> Layout:
    main = [
        each for each in found.wagers if found.rules.pay_tables[each.name] in found.rules.wagers
    ]
    return Layout(
        name=found.rules.name,
        assumptions=_ASSUMPTIONS,
        headline=[(f"{_title(w.name)}: house edge", shown(w.edge, "%", 3), EXACT) for w in main],
        sections=[
            _summary(found),
            *(sections.wager(f"Wager: {_title(each.name)}", each) for each in found.wagers),
            *_removals(found),
            *[Section("What is left out", found.notes)] * bool(found.notes),
        ],
        rules_card=describe(found.rules),
    )


def _summary(found: BaccaratFindings) -> Section:
    def share(value: float | None, places: int, sign: str = "") -> str:
        return "" if value is None else shown(Figure(value), "%", places, sign)

    headings = ["Wager", "House edge", "Wins", "Standard deviation", "Countability"]
    remarks = [
        "The house edge is what the house expects to win, as a share of the bet. Countability is "
        "the typical effect of removing one card, as a share of that edge. The higher it is, the "
        "sooner a card counter finds the wager in their favour. It misses what a bet on pairs or "
        "flushes gains from an uneven shoe."
    ]
    rows = [
        [
            _title(each.name),
            shown(each.edge),
            shown(each.wins, "%", 2),
            shown(deviation(each.variance), "", 3),
            share(found.countability(each), 2),
            *[share(found.changes.get(each.name), 4, "+")] * bool(found.preset),
        ]
        for each in found.wagers
    ]
    if found.preset:
        headings.append("Change")
        remarks.append(f"The change is in the house edge, from the preset {found.preset.name}.")
    if favoured := [_title(each.name) for each in found.wagers if each.edge.value < -1e-12]:
        remarks.append(
            f"The edge is below zero, in the bettor's favour: {listed(favoured, 'and')}."
        )
    return Section("All wagers", remarks, Grid(headings, rows, "<".ljust(len(headings), ">")))


def _removals(found: BaccaratFindings) -> Iterator[Section]:
    deck, by_card = found.removals
    for wagers in found.rules.wagers, found.rules.side_bets:
        names = [wager.name for wager in wagers if wager.name in by_card]
        for start in range(0, len(names), _WAGERS_ACROSS):
            some = {name: by_card[name] for name in names[start : start + _WAGERS_ACROSS]}
            section = sections.effects(Removals(deck, some), list(map(_title, some)))
            is_first = next(iter(by_card)) in some
            yield (
                section
                if is_first
                else section._replace(title="More effects of removal", remarks=[])
            )


def as_data(found: BaccaratFindings) -> dict[str, Any]:
    def figure(value: float | None) -> dict[str, Any] | None:
        return None if value is None else data.figure(Figure(value))

    return {
        "name": found.rules.name,
        "rules": rules_to_data(found.rules),
        "description": describe(found.rules),
        "pay_table": [row._asdict() for row in paytable(found.rules)],
        "preset": {"name": found.preset.name} if found.preset else None,
        "wagers": {
            each.name: data.wager(each)
            | {
                "countability": figure(found.countability(each)),
                "change": figure(found.changes.get(each.name)),
            }
            for each in found.wagers
        },
        **data.effects(found.removals),
        "notes": list(found.notes),
    }


def _title(name: str) -> str:
    return capitalised(name.replace("_", " "))
