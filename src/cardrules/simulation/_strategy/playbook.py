"""A strategy as answers about the judge's states, which is what the kernel can tabulate."""

from collections.abc import Collection, Hashable
from typing import NamedTuple, Protocol

from cardrules._judging.judge import HandState
from cardrules._values.action import Action
from cardrules.analysis._chart import Chart, cells, offers


class Playbook(Hashable, Protocol):
    """``up_codes`` are the dealer's face-up cards. Only what the rules offer is asked."""

    def column(self, up_codes: bytes) -> Hashable:
        """The same for face-up cards against which every answer is the same."""

    def choose(self, hand: HandState, up_codes: bytes, legal: Collection[Action]) -> Action: ...

    def surrenders_early(self, hand: HandState, up_codes: bytes) -> bool: ...

    def raises(self, hand: HandState, up_codes: bytes) -> bool: ...

    def redraws(self, hand: HandState, up_codes: bytes) -> bool: ...

    def switch_value(self, hand: HandState, up_codes: bytes) -> float:
        """Linked boxes switch if that makes the sum of these greater."""


class ChartPlaybook(NamedTuple):
    chart: Chart

    def column(self, up_codes: bytes) -> Hashable:
        return cells.column_of(self.chart.rules, up_codes)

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
