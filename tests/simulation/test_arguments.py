"""What is refused, and what goes to the engine."""

import pytest
from attrs import evolve

from cardrules import BLACKJACK, Action, CardRulesError, IllegalAction, PayLine, SideBet
from cardrules.analysis import Chart, basic_strategy
from cardrules.presets import SNACKJACK
from cardrules.simulation import HI_LO, Counting, Deviation, simulate
from cardrules.simulation._counts.counting import TRUE_COUNTS
from cardrules.simulation._counts.deviations import charts_by_band


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        *[({"rounds": bad}, "invalid_rounds") for bad in (0, -5, 1e6, True, 10**16)],
        ({"rules": "snackjack"}, "not_rules"),
        ({"seed": 1.5}, "invalid_seed"),
        ({"seed": None}, "invalid_seed"),
        ({"boxes": 0}, "invalid_boxes"),
        ({"boxes": 8}, "invalid_boxes"),
        ({"boxes": 4}, "too_many_boxes"),
        ({"bet": 1.5}, "invalid_amount"),
        ({"bet": "0.5"}, "below_minimum"),
        ({"side_bets": {"buster": 1}}, "unknown_side_bet"),
        ({"strategy": "basic"}, "invalid_strategy"),
        ({"strategy": Chart(rules=BLACKJACK, cells={})}, "chart_mismatch"),
        ({"strategy": lambda view: None}, "unknown_action"),
        ({"counting": "hi-lo"}, "invalid_counting"),
        ({"counting": evolve(HI_LO, deviations=[Deviation("16", 3, "hit")])}, "unknown_cell"),
        (
            {"counting": evolve(HI_LO, deviations=[Deviation("5", 3, "hit")]), "strategy": print},
            "invalid_counting",
        ),
        (
            {"counting": evolve(HI_LO, ramp={3: 11}), "rules": evolve(SNACKJACK, max_bet=10)},
            "above_maximum",
        ),
        ({"executor": 4}, "invalid_executor"),
        ({"progress": True}, "invalid_progress"),
    ],
)
def test_bad_arguments(arguments: dict[str, object], code: str) -> None:
    with pytest.raises(CardRulesError) as refusal:
        simulate(**{"rules": SNACKJACK, "rounds": 10, "seed": 1, **arguments})
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "fields",
    [
        {"tags": [1]},
        {"tags": {"5": "many"}},
        {"tags": {"5": 10**6}},
        {"ramp": {2: 0}},
        {"ramp": {21: 2}},
        {"ramp": [1, 2]},
        {"insure_from": 2.555},
        {"deviations": ["16 v 10"]},
    ],
)
def test_bad_counting(fields: dict[str, object]) -> None:
    with pytest.raises(CardRulesError) as refusal:
        Counting(**{"tags": {}, **fields})
    assert refusal.value.code == "invalid_counting"


def test_deviations_apply_at_their_counts_and_the_first_is_preferred() -> None:
    changes = [
        Deviation("hard 12", 3, "double", at_least=9),
        Deviation("hard 12", 3, "stand", at_least=2),
        Deviation("hard 13", 2, "hit", at_most=-2),
    ]
    charts = charts_by_band(basic_strategy(BLACKJACK), evolve(HI_LO, deviations=changes))
    at = dict(zip(TRUE_COUNTS, charts, strict=True))
    assert [at[n]["hard 12", 3][0] for n in (1, 2, 9)] == ["hit", "stand", "double"]
    assert [at[n]["hard 13", 2][0] for n in (-2, -1)] == ["hit", "stand"]
    with pytest.raises(CardRulesError, match="above at_most"):
        Deviation("hard 12", 3, "stand", at_least=2, at_most=1)


def test_an_illegal_answer_shows_the_position() -> None:
    views = []

    def give_up(view: object) -> Action:
        views.append(view)
        return Action.SURRENDER

    with pytest.raises(IllegalAction, match="the strategy answered 'surrender'") as refusal:
        simulate(BLACKJACK, rounds=10, seed=1, strategy=give_up)
    assert str(views[-1].hand) in str(refusal.value)


def test_what_the_kernel_cannot_express_plays_on_the_engine() -> None:
    lines = [PayLine(name=f"line {pays}", pays=pays, same_colour=True) for pays in range(1, 64)]
    bet = SideBet(name="colours", looks_at="dealer_hand", lines=lines)
    report = simulate(
        evolve(SNACKJACK, side_bets=[bet]), rounds=50, seed=1, side_bets={bet.name: 1}
    )
    assert (report.ran_on, report.side_bets["colours"].rounds) == ("engine", 50)
    assert "62 lines" in report.engine_reason

    fine = evolve(SNACKJACK, natural_pays="1." + "3" * 30)
    assert "64 bits" in simulate(fine, rounds=5, seed=1).engine_reason
