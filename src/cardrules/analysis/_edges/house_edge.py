"""The house edge."""

import numpy as np

from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.errors import InvalidRules
from cardrules.analysis._chart import Chart
from cardrules.analysis._chart.cells import require_compatible
from cardrules.analysis._model.cards_left import ShoeLike, cards_left, naming_the_shoe
from cardrules.analysis._model.game import game_of
from cardrules.analysis._play.round import Round, round_from
from cardrules.analysis._play.switch import result_with_switch


def house_edge(
    rules: TableRules, chart: Chart | None = None, *, shoe: ShoeLike | None = None
) -> float:
    """Return what the house expects to win, as a share of the opening bet: 0.004 is 0.4%.

    It is worked out exactly, for one box off the top of a full shoe, without insurance, side bets
    or rounding. The player follows ``chart``, or else plays best for each hand's own cards.
    ``shoe`` maps each rank or card to the number left, as ``view.unseen`` does.

    Raises ``UnsupportedRules`` for rules that it cannot answer exactly.
    """
    check_chart_fits(chart, require_rules(rules))
    with naming_the_shoe(shoe):
        return -expectation(round_from(game_of(rules), cards_left(rules, shoe)), chart)


def expectation(played: Round, chart: Chart | None) -> float:
    """Return what a box expects to win, in opening bets."""
    if played.shoe.game.rules.switch_second_cards:
        return result_with_switch(played, chart)
    return float(np.sum(played.shares(chart)))


def check_chart_fits(chart: Chart | None, rules: TableRules) -> None:
    if chart is None:
        return
    if not isinstance(chart, Chart):
        raise InvalidRules(
            "not_a_chart",
            f"a {type(chart).__name__} is not a Chart: pass one from basic_strategy(rules), "
            "or measure another strategy with cardrules.simulation.simulate",
        )
    require_compatible(chart, rules)
