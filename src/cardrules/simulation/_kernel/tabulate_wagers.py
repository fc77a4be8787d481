"""Building the lookup tables of bets, pays and side bets, with money as whole numbers."""

from collections.abc import Iterable
from fractions import Fraction
from math import gcd, lcm
from typing import TypeAlias

import numpy as np

from cardrules._judging import verdicts as judged
from cardrules._judging.verdicts import Verdict, insurance_verdict
from cardrules._rules.table_rules import TableRules
from cardrules._values.money import Money
from cardrules.simulation._counts.bands import whole_count_at
from cardrules.simulation._kernel.lookup import SIT_OUT, VERDICT, Array, Bets, Pays
from cardrules.simulation._runs.betting import Betting
from cardrules.simulation._runs.ledger import OUTCOMES
from cardrules.simulation._runs.progression import FLAT, step_after
from cardrules.simulation._strategy.numbering import Numbering, TooLargeForKernel

Verdicts: TypeAlias = Numbering[Verdict | None]

_MAX_RESULT = 2**62


def first_verdicts(rules: TableRules) -> Verdicts:
    """The verdicts that ``lookup`` has names for, in its order."""
    insurance = [insurance_verdict(rules, natural) for natural in (False, True)]
    return Numbering([None, judged.VOID, judged.SPARED, *insurance])


def stake_unit(job: Betting) -> Fraction:
    """The largest amount of which every stake, and the chip, is a multiple."""
    bets = job.opening_bets()
    amounts = [*bets, *job.insurance_amounts(), *job.side_bets.values(), job.rules.chip or 0]
    return Fraction(gcd(*(a.numerator for a in amounts)), lcm(*(a.denominator for a in amounts)))


def in_units(amounts: Iterable[Money], unit: Fraction) -> Array:
    whole = [amount // unit for amount in amounts]
    _check_size(max(map(abs, whole), default=0))
    return np.array(whole, np.int64)


def bets_of(job: Betting, unit: Fraction, pays: Pays) -> Bets:
    amounts, progression = job.opening_bets(), job.progression or FLAT
    levels = {0: SIT_OUT} | {amount: level for level, amount in enumerate(amounts)}
    steps = range(len(progression.steps))
    return Bets(
        level_at=np.array([[levels[bet] for bet in row] for row in job.planned_bets], np.int32),
        amount=in_units(amounts, unit),
        at_risk=in_units(map(job.at_risk, amounts), unit),
        insurance=in_units(job.insurance_amounts(), unit).reshape(-1, 2),
        side_stake=in_units(job.side_bets.values(), unit),
        side_bets_from=np.array(job.side_bet_bands(), np.int64),
        whole_count_at=np.array(whole_count_at(job.counting), np.uint16),
        step_after=np.array([[step_after(progression, s, net) for net in (-1, 1)] for s in steps]),
        bankroll=(job.bankroll or 0) * pays.scale // unit,
        session_rounds=job.session_rounds,
        loss_multiple=job.loss_multiple(),
    )


def pays_of(job: Betting, numbered: Iterable[Verdict | None], unit: Fraction) -> Pays:
    rules = job.rules
    verdicts = [verdict or judged.VOID for verdict in numbered]
    ratios = [ratio for verdict in verdicts for ratio in (verdict.per_real, verdict.per_free)]
    scale = lcm(*(ratio.denominator for ratio in ratios))
    most_staked = job.boxes * (job.most_on_a_box() + sum(job.side_bets.values())) / unit
    most_net = most_staked * max(1, max(ratios), -min(ratios))
    _check_size((most_net * (job.session_rounds or 1) + (job.bankroll or 0) / unit) * scale)
    records = [
        (int(v.per_real * scale), int(v.per_free * scale), OUTCOMES.index(v.outcome), v.capped)
        for v in verdicts
    ]
    return Pays(
        verdicts=np.array(records, VERDICT),
        scale=scale,
        chip=(rules.chip or 0) * scale // unit,
        unit=float(unit / scale),
    )


def _check_size(number: Money) -> None:
    if number >= _MAX_RESULT:
        raise TooLargeForKernel("the stakes and pays do not fit exactly in 64 bits")
