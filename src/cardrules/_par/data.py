"""A sheet as plain values for JSON."""

from collections.abc import Mapping
from typing import Any

from cardrules._par.findings import Figure, Findings, RuleWorth, SideBetOdds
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
        "house_edge": _figure(found.edge),
        "house_edge_by_chart": _figure(found.chart_edge) if found.chart_edge else None,
        "element_of_risk": _figure(found.element_of_risk),
        "average_staked": _figure(found.averages.staked),
        "variance": _figure(results.variance),
        "rounds_won": _figure(results.wins),
        "rounds_level": _figure(results.pushes),
        "rounds_lost": _figure(results.loses),
        "most_won": _figure(Figure(float(exposure.most_won))) if exposure else None,
        "most_lost": _figure(Figure(float(exposure.most_lost))) if exposure else None,
        "net_results": {format_money(net): _figure(p) for net, p in results.nets.items()},
        "classes_paid": {name: _figure(p) for name, p in found.averages.classes_paid.items()},
        "preset": {"name": comparison.preset.name, "house_edge": _figure(comparison.preset_edge)},
        "rule_worths": list(map(_rule_worth, comparison.rules)),
        "side_bets": {bet.name: _side_bet(bet) for bet in found.side_bets},
        "effects_of_removal": _effects(found.by_rank),
        "effects_of_removal_by_suit": _effects(found.by_suit),
        "notes": list(found.notes),
    }


def _figure(figure: Figure) -> dict[str, Any]:
    error = figure.standard_error
    return {"value": figure.value, "exact": error is None, "standard_error": error or 0.0}


def _effects(by_wager: Mapping[str, Mapping[str, float]]) -> dict[str, Any]:
    return {
        wager: {str(cards): _figure(Figure(effect)) for cards, effect in effects.items()}
        for wager, effects in by_wager.items()
    }


def _rule_worth(worth: RuleWorth) -> dict[str, Any]:
    change = None if isinstance(worth.change, str) else _figure(worth.change)
    return {"rule": worth.rule, "preset": worth.in_preset, "here": worth.here, "worth": change}


def _side_bet(bet: SideBetOdds) -> dict[str, Any]:
    return {
        "house_edge": _figure(bet.edge),
        "variance": _figure(bet.variance),
        "wins": _figure(bet.wins),
        "pushes": _figure(bet.pushes),
        "strategy": bet.strategy,
        "payouts": [
            {
                "lines": list(payout.lines),
                "pays": float(payout.pays),
                "chance": _figure(payout.chance),
                "return": _figure(bet.return_of(payout)),
                "variance": _figure(bet.variance_of(payout)),
            }
            for payout in bet.payouts
        ],
    }
