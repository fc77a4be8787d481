"""The figures of a side bet, from exact odds or from a sample."""

from collections import Counter
from collections.abc import Mapping
from math import fsum

from cardrules._par.findings import Figure, Payout, SideBetOdds
from cardrules._par.simulated import Sample
from cardrules._rules.side_bet import SideBet
from cardrules._rules.table_rules import TableRules
from cardrules._values.money import Money, simplest
from cardrules.analysis._edges.side_bet_edge import verdict_odds
from cardrules.analysis._model.cards_left import cards_left


def exact_side_bet(rules: TableRules, bet: SideBet) -> SideBetOdds:
    chances = {
        (tuple(sorted(line.name for line in verdict.pay_lines)), verdict.per_real): Figure(float(p))
        for verdict, (p,) in verdict_odds(rules, bet, [cards_left(rules, None)]).items()
    }
    payouts = _payouts(bet, chances, never=Figure(0.0))
    mean = fsum(each.pays * each.chance.value for each in payouts)
    variance = fsum((each.pays - mean) ** 2 * each.chance.value for each in payouts)
    wins = fsum(each.chance.value for each in payouts if each.lines)
    return SideBetOdds(bet.name, Figure(-mean), Figure(variance), Figure(wins), payouts)


def sampled_side_bet(bet: SideBet, sample: Sample) -> SideBetOdds:
    seen = sample.side_bets[bet.name]
    losses: Counter[Money] = Counter()
    for (_, net), times in seen.items():
        losses[-net] += times
    wins = sample.chance(sum(times for (lines, _), times in seen.items() if lines))
    chances = {ending: sample.chance(times) for ending, times in seen.items()}
    payouts = _payouts(bet, chances, never=sample.chance(0))
    return SideBetOdds(bet.name, sample.mean(losses), sample.variance(losses), wins, payouts)


def _payouts(
    bet: SideBet, chances: Mapping[tuple[tuple[str, ...], Money], Figure], never: Figure
) -> tuple[Payout, ...]:
    """From the highest pay down. A line that is never paid is listed too, so that it shows."""
    unpaid = {((line.name,), simplest(line.pays)) for line in bet.lines} - set(chances)
    payouts = [Payout(lines, pays, chance) for (lines, pays), chance in chances.items()]
    payouts += (Payout(lines, pays, never) for lines, pays in sorted(unpaid))
    return tuple(sorted(payouts, key=lambda payout: -payout.pays))
