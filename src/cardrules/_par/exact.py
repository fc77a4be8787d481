"""The stakes, the hands paid and the side bets of a sheet, from the analyser."""

from collections import defaultdict

from cardrules._par.findings import Averages, Figure, SideBetOdds
from cardrules._par.moments import side_bet_odds
from cardrules._rules.side_bet import SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values.money import Money
from cardrules.analysis._edges.side_bet_edge import verdict_odds
from cardrules.analysis._model.cards_left import cards_left
from cardrules.analysis._outcomes.round_odds import RoundOdds


def exact_averages(odds: RoundOdds) -> Averages:
    staked, paid = 0.0, defaultdict[str, float](float)
    for finish, bets, by_ending in odds.by_finish():
        staked += float(finish.stake.real * bets) * float(by_ending.sum())
        for (verdict, _), hands in zip(odds.game.settled[finish], by_ending.tolist(), strict=True):
            if verdict.hand_class:
                paid[verdict.hand_class.name] += hands
    return Averages.of(odds.game.rules, Figure(staked), lambda name: Figure(max(paid[name], 0.0)))


def exact_side_bet(rules: TableRules, bet: SideBet) -> SideBetOdds:
    chances = defaultdict[tuple[tuple[str, ...], Money], float](float)  # Lines can share a name.
    for verdict, (chance,) in verdict_odds(rules, bet, [cards_left(rules, None)]).items():
        names = tuple(sorted(line.name for line in verdict.pay_lines))
        chances[names, verdict.per_real] += float(chance)
    return side_bet_odds(bet, chances, None, "basic strategy" if bet.depends_on_play else None)
