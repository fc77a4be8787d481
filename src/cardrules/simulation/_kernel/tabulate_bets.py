"""The opening bets of a run, as arrays."""

from fractions import Fraction

import numpy as np

from cardrules._judging.cover import most_collected
from cardrules.simulation._counts.places import whole_count_at
from cardrules.simulation._kernel.tables import SIT_OUT, Bets, Pays
from cardrules.simulation._kernel.tabulate_pays import in_units, insurance_amounts
from cardrules.simulation._runs.job import Job
from cardrules.simulation._runs.progression import FLAT, step_after


def bets_of(job: Job, unit: Fraction, pays: Pays) -> Bets:
    amounts, progression = job.opening_bets(), job.progression or FLAT
    rungs = {0: SIT_OUT} | {amount: rung for rung, amount in enumerate(amounts)}
    steps = range(len(progression.steps))
    return Bets(
        rung_at=np.array([[rungs[bet] for bet in row] for row in job.planned_bets()], np.int32),
        amount=in_units(amounts, unit),
        at_risk=in_units(map(job.at_risk, amounts), unit),
        insurance=in_units(insurance_amounts(job), unit).reshape(len(amounts), 2),
        side_bets_from=np.array(job.side_bet_places(), np.int64),
        whole_count_at=np.array(whole_count_at(job.counting), np.uint16),
        step_after=np.array([[step_after(progression, s, net) for net in (-1, 1)] for s in steps]),
        bankroll=(job.bankroll or 0) * pays.fineness // unit,
        session_rounds=job.session_rounds,
        times_lost=most_collected(job.rules),
    )
