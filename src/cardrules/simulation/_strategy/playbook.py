"""A strategy as answers about the judge's states, which is what the kernel can tabulate."""

from collections.abc import Collection, Hashable
from typing import NamedTuple, TypeAlias

from cardrules._judging.judge import HandState
from cardrules._rules.table_rules import TableRules
from cardrules._values.action import Action
from cardrules.analysis._chart import Chart, cells, offers
from cardrules.simulation._strategy.default_strategy import InfiniteDeckStrategy


class ChartPlaybook(NamedTuple):
    """``up_codes`` are the dealer's face-up cards. Only what the rules offer is asked."""

    chart: Chart
    rules: TableRules
    """The table's, which may differ from the chart's."""

    def column(self, up_codes: bytes) -> Hashable:
        """Return a key that is equal for face-up cards against which the play is the same."""
        return cells.column_of(self.rules, up_codes)

    def choose(self, hand: HandState, up_codes: bytes, legal: Collection[Action]) -> Action:
        return cells.choose(self.chart, hand, up_codes, legal)

    def surrenders_early(self, hand: HandState, up_codes: bytes) -> bool:
        return cells.surrenders_early(self.chart, hand, up_codes)

    def raises(self, hand: HandState, up_codes: bytes) -> bool:
        return offers.raises(self.chart, hand, up_codes)

    def redraws(self, hand: HandState, up_codes: bytes) -> bool:
        return offers.redraws(self.chart, hand, up_codes)

    def switch_value(self, hand: HandState, up_codes: bytes) -> float:
        return offers.switch_value(self.chart, hand, up_codes)


class Agent:
    """Stands for an agent, who chooses during the round and so may take whatever is open."""

    def column(self, up_codes: bytes) -> Hashable:
        return None

    def _may(self, hand: HandState, up_codes: bytes) -> bool:
        return True

    surrenders_early = raises = redraws = switch_value = _may


Playbook: TypeAlias = ChartPlaybook | InfiniteDeckStrategy | Agent
