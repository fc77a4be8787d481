"""The lookup tables that coups are played by, from the analyser's tabulation of each wager."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardrules._baccarat import judging
from cardrules._judging.verdicts import VOID, Verdict
from cardrules._rules.baccarat.pay_table import CoupLine, PayTable
from cardrules._rules.baccarat.rules import BaccaratRules
from cardrules._values.cards import CARDS
from cardrules._values.errors import UnsupportedRules
from cardrules._values.outcome import outcome_of
from cardrules._values.wording import quoted
from cardrules.analysis._baccarat import tabulation
from cardrules.simulation._baccarat.job import BaccaratJob
from cardrules.simulation._kernel.lookup import ROW, Array, Bets, Pays
from cardrules.simulation._kernel.tabulate_wagers import bets_of, pays_of, stake_unit
from cardrules.simulation._strategy.numbering import TooLargeForKernel

_READER = np.dtype([("start", np.uint32), ("cards", np.uint32), ("kind_of", np.uint8, ROW)])
LENGTH, MAIN_WAGER, SIDE_BETS = range(3)
"""The first reader finds how many cards a coup takes. The others find each wager's verdict."""


class Lookup(NamedTuple):
    """A reader is a state machine, which reads so many of the next cards and ends on its answer."""

    readers: Array
    after: Array  # By a state plus the kind of a card: the next state.
    burnt_after: Array  # By the card that is turned up. Empty if none is.
    bets: Bets
    pays: Pays


@lru_cache(maxsize=8)
def tabulate(job: BaccaratJob) -> Lookup:
    """The job as arrays. Raises ``TooLargeForKernel`` if they cannot hold it."""
    rules, unit = job.rules, stake_unit(job)
    # A wager that pays the number of cards dealt tells how far to move the shoe.
    lengths = range(2 * rules.cards_dealt, rules.most_cards + 1)
    by_length = [CoupLine(name=str(cards), pays=cards, min_cards=cards) for cards in lengths]
    tables = [(_tabulated(rules, PayTable(name="length", lines=by_length)), [*lengths])]
    verdicts: list[Verdict] = []
    for name in (job.main_wager, *job.side_bets):
        table, first = _tabulated(rules, rules.pay_tables[name]), len(verdicts)
        for ratio in map(judging.ratio_of, table.lines):
            verdicts.append(VOID._replace(outcome=outcome_of(ratio), per_real=ratio))
        tables.append((table, [*range(first, len(verdicts))]))

    readers, steps, size = np.zeros(len(tables), _READER), [], 0
    for reader, (table, answers) in zip(readers, tables, strict=True):
        reader["start"], reader["cards"] = size, len(table.steps)
        for kind, codes in enumerate(table.kinds):
            reader["kind_of"][list(codes)] = kind
        for step in table.steps[:-1]:
            size += step.size
            steps.append(size + step * len(table.kinds))
        size += table.steps[-1].size
        steps.append(np.array(answers)[table.steps[-1]])

    pays = pays_of(job, verdicts, unit)
    turned_up = CARDS if rules.burn_by_first_card and rules.decks else ()
    return Lookup(
        readers=readers,
        after=np.concatenate(steps, axis=None).astype(np.uint32),
        burnt_after=np.array([judging.cards_burnt_after(card) for card in turned_up], np.uint8),
        bets=bets_of(job, unit, pays),
        pays=pays,
    )


@lru_cache(maxsize=64)
def _tabulated(rules: BaccaratRules, wager: PayTable) -> tabulation.Tabulation:
    try:
        return tabulation.tabulate(rules, wager)
    except UnsupportedRules:
        raise TooLargeForKernel(f"{quoted(wager.name)} tells too many coups apart") from None
