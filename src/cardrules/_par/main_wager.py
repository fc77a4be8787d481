"""The figures of the main wager, from exact odds or from a sample."""

from collections.abc import Callable, Mapping
from math import fsum

from cardrules._par.findings import Figure, Spread, Staking
from cardrules._par.simulated import Sample
from cardrules._rules.table_rules import TableRules
from cardrules._text.paytable import paying_bonuses, players_ranking
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.money import Money, simplest
from cardrules.analysis._outcomes.finishes import settled
from cardrules.analysis._outcomes.round_odds import RoundOdds

_WINS_PUSHES_LOSES: tuple[Callable[[Money], bool], ...] = (
    lambda net: net > 0,
    lambda net: net == 0,
    lambda net: net < 0,
)


def exact_spread(odds: Mapping[Money, float]) -> Spread:
    mean = fsum(net * chance for net, chance in odds.items())
    return Spread(
        FrozenMap((net, Figure(chance)) for net, chance in odds.items()),
        Figure(fsum((net - mean) ** 2 * chance for net, chance in odds.items())),
        *(Figure(fsum(odds[net] for net in filter(test, odds))) for test in _WINS_PUSHES_LOSES),
    )


def sampled_spread(sample: Sample) -> Spread:
    nets = sample.nets
    return Spread(
        FrozenMap((simplest(net), sample.chance(nets[net])) for net in sorted(nets)),
        sample.variance(nets),
        *(sample.chance(sum(nets[n] for n in filter(test, nets))) for test in _WINS_PUSHES_LOSES),
    )


def exact_staking(odds: RoundOdds) -> Staking:
    staked, paid = 0.0, dict.fromkeys(_class_names(odds.game.rules), 0.0)
    for finish, bets, by_ending in odds.by_finish():
        staked += float(finish.stake.real * bets) * float(by_ending.sum())
        for (verdict, _), hands in zip(settled(odds.game, finish), by_ending.tolist(), strict=True):
            if verdict.hand_class:
                paid[verdict.hand_class.name] += hands
    return Staking(Figure(staked), FrozenMap((n, Figure(max(p, 0.0))) for n, p in paid.items()))


def sampled_staking(rules: TableRules, sample: Sample) -> Staking:
    paid = ((name, sample.mean(sample.classes_paid[name])) for name in _class_names(rules))
    return Staking(sample.mean(sample.stakes), FrozenMap(paid))


def _class_names(rules: TableRules) -> list[str]:
    return [each.name for each in players_ranking(rules) + paying_bonuses(rules)]
