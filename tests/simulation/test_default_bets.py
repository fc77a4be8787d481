"""A stake that is left out is the least that the table pays in whole chips."""

import pytest
from attrs import evolve

from cardrules import BLACKJACK, InvalidBet, PayLine, SideBet
from cardrules.analysis import Chart
from cardrules.presets import CASINO
from cardrules.simulation import HI_LO, MARTINGALE, Progression, simulate
from cardrules.simulation._runs.job import checked_job

CHIPS = evolve(BLACKJACK, chip=1, insurance=False)


def job_for(rules, **options):
    return checked_job(rules, Chart(rules=rules, cells={}), **options)


@pytest.mark.parametrize(
    ("changes", "options", "bet"),
    [
        ({"chip": None}, {}, 1),
        ({}, {}, 2),
        ({"chip": 5, "min_bet": 11}, {}, 20),
        ({"natural_pays": 2}, {}, 1),
        ({"natural_pays": "6:5"}, {}, 5),
        ({"natural_pays": "6:5", "surrender": "late"}, {}, 10),
        ({"natural_pays": 2, "insurance": True, "insurance_pays": "5:2"}, {}, 4),
        ({"natural_pays": "6:5", "surrender": "late", "max_bet": 9}, {}, 5),
        ({"max_bet": 1}, {}, 1),
        ({}, {"counting": evolve(HI_LO, ramp={1: 1.5})}, 4),
        ({"max_bet": 10}, {"counting": evolve(HI_LO, ramp={1: 10})}, 1),
        ({"min_bet": 10}, {"counting": evolve(HI_LO, ramp={-20: 0.5, 0: 1})}, 20),
        ({"max_bet": 50}, {"progression": MARTINGALE}, 2),
        ({}, {"progression": Progression(steps=[1, "4/3"], after_win=1, after_loss=0)}, 6),
    ],
)
def test_the_default_bet(changes, options, bet):
    assert job_for(evolve(CHIPS, **changes), **options).bet == bet


def test_a_chip_does_not_move_the_default_edge():
    chips, exact = (simulate(evolve(CASINO, chip=c), rounds=20_000, seed=1) for c in (1, None))
    assert chips.house_edge == pytest.approx(exact.house_edge)
    assert "Bet: 2, paid in chips of 1" in str(chips)


def test_the_default_side_bet():
    line = PayLine(name="pair", pays="23:4", same_rank=True)
    rules = evolve(CHIPS, side_bets=[SideBet(name="pairs", lines=[line], min_bet=5)])
    assert job_for(rules, side_bets={"pairs": None}).side_bets == {"pairs": 8}
    with pytest.raises(InvalidBet) as refusal:
        job_for(rules, side_bets={"trips": None})
    assert refusal.value.code == "unknown_side_bet"
