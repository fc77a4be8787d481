"""A sheet as plain values for JSON."""

from collections.abc import Mapping
from typing import Any

from cardrules._par.findings import Figure, Findings, Removals, RuleWorth, SideBetOdds
from cardrules._text.description import describe
from cardrules._text.paytable import paytable
from cardrules._text.rules_data import rules_to_data
from cardrules._values.money import format_money


def as_data(found: Findings) -> dict[str, Any]:
    results, comparison, exposure = found.results, found.comparison, found.exposure
    return {
        "name": found.rules.name,
        "rules": rules_to_data(found.rules),
        "description": describe(found.rules),
        "pay_table": [row._asdict() for row in paytable(found.rules)],
        "chart": str(found.chart) if found.chart else None,
        "house_edge": figure(found.edge),
        "house_edge_by_chart": figure(found.chart_edge) if found.chart_edge else None,
        "element_of_risk": figure(found.element_of_risk),
        "average_staked": figure(found.averages.staked),
        "variance": figure(results.variance),
        "rounds_won": figure(results.wins),
        "rounds_level": figure(results.pushes),
        "rounds_lost": figure(results.loses),
        "most_won": figure(Figure(float(exposure.most_won))) if exposure else None,
        "most_lost": figure(Figure(float(exposure.most_lost))) if exposure else None,
        "net_results": {format_money(net): figure(p) for net, p in results.nets.items()},
        "classes_paid": {name: figure(p) for name, p in found.averages.classes_paid.items()},
        "preset": {"name": comparison.preset.name, "house_edge": figure(comparison.preset_edge)},
        "rule_worths": list(map(_rule_worth, comparison.rules)),
        "side_bets": {bet.name: wager(bet) for bet in found.side_bets},
        **effects(found.removals),
        "notes": list(found.notes),
    }


def figure(found: Figure) -> dict[str, Any]:
    value, error = found
    return {"value": value, "exact": error is None, "standard_error": error or 0.0}


def effects(removals: Removals) -> dict[str, Any]:
    return {
        "effects_of_removal": _effects(removals.by_rank),
        "effects_of_removal_by_suit": _effects(removals.by_suit),
    }


def _effects(by_wager: Mapping[str, Mapping[str, float]]) -> dict[str, Any]:
    return {
        name: {str(cards): figure(Figure(effect)) for cards, effect in by_cards.items()}
        for name, by_cards in by_wager.items()
    }


def _rule_worth(worth: RuleWorth) -> dict[str, Any]:
    change = None if isinstance(worth.change, str) else figure(worth.change)
    return {"rule": worth.rule, "preset": worth.in_preset, "here": worth.here, "worth": change}


def wager(bet: SideBetOdds) -> dict[str, Any]:
    return {
        "house_edge": figure(bet.edge),
        "variance": figure(bet.variance),
        "wins": figure(bet.wins),
        "pushes": figure(bet.pushes),
        "strategy": bet.strategy,
        "payouts": [
            {
                "lines": list(payout.lines),
                "pays": float(payout.pays),
                "chance": figure(payout.chance),
                "return": figure(bet.return_of(payout)),
                "variance": figure(bet.variance_of(payout)),
            }
            for payout in bet.payouts
        ],
    }
