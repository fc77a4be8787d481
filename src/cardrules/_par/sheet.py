"""``par_sheet`` and what it returns."""

from collections.abc import Callable
from html import escape
from typing import Any

from attrs import field, frozen

from cardrules._par.builder import SheetBuilder
from cardrules._par.data import as_data
from cardrules._par.differences import nearest_preset
from cardrules._par.findings import Findings
from cardrules._par.page import as_page
from cardrules._par.text import as_text
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.errors import InvalidRules
from cardrules._values.wording import quoted


@frozen(repr=False)
class ParSheet:
    """A game's edge, variance and odds. Get one from ``par_sheet``, and print it as text."""

    _findings: Findings = field(alias="findings")

    @property
    def rules(self) -> TableRules:
        """The rules that it is for."""
        return self._findings.rules

    def to_html(self) -> str:
        """Return one page with plots, which needs no other file. Save it as UTF-8."""
        return as_page(self._findings)

    def to_data(self) -> dict[str, Any]:
        """Return plain values for ``json.dumps``."""
        return as_data(self._findings)

    def __str__(self) -> str:
        return as_text(self._findings)

    def __repr__(self) -> str:
        return f"<ParSheet of {self.rules.name}, house edge {self._findings.edge.value:.4%}>"

    def _repr_html_(self) -> str:
        """Show the page in a frame, so that its styles and the notebook's stay apart."""
        style = "width:100%;height:40em;border:0"
        return (
            f'<iframe title="Par sheet" style="{style}" srcdoc="{escape(self.to_html())}"></iframe>'
        )


def par_sheet(
    rules: TableRules,
    *,
    preset: TableRules | None = None,
    thorough: bool = False,
    progress: Callable[[float], object] | None = None,
) -> ParSheet:
    """Work out a game's edge, variance, odds, rules' worths, side bets and effects of removal.

    A figure that has no exact answer is simulated, and says so. The rules are compared with
    ``preset``, which may be any rules; by default, the preset that they differ least from.
    A game with a redraw or a switch gets its slowest figures only if ``thorough``.
    ``progress`` is told the share of the work that is done, from 0 to 1.
    """
    require_rules(rules)
    if progress is not None and not callable(progress):
        raise InvalidRules(
            "invalid_progress",
            f"progress must be a function that takes the share done, not {quoted(progress)}",
        )
    preset = nearest_preset(rules) if preset is None else require_rules(preset)
    return ParSheet(SheetBuilder(rules, thorough, progress).findings(preset))
