"""``par_sheet`` and what it returns."""

from collections.abc import Callable
from html import escape
from typing import Any, Generic, cast

from attrs import field, frozen
from typing_extensions import TypeVar

from cardrules._par import baccarat
from cardrules._par.baccarat import BaccaratFindings
from cardrules._par.builder import SheetBuilder
from cardrules._par.data import as_data
from cardrules._par.differences import nearest_preset
from cardrules._par.findings import Findings
from cardrules._par.page import as_page
from cardrules._par.sections import Layout, layout
from cardrules._par.text import as_text
from cardrules._rules.baccarat.rules import BaccaratRules, require_baccarat
from cardrules._rules.table_rules import TableRules, require_rules
from cardrules._values.errors import InvalidRules
from cardrules._values.wording import quoted

Rules = TypeVar("Rules", bound=TableRules | BaccaratRules, default=TableRules)


@frozen(repr=False)
class ParSheet(Generic[Rules]):
    """A game's edge, variance and odds. Get one from ``par_sheet``, and print it as text."""

    _findings: Findings | BaccaratFindings = field(alias="findings")

    @property
    def rules(self) -> Rules:
        """The rules that it is for."""
        return cast(Rules, self._findings.rules)

    def to_html(self) -> str:
        """Return one page with plots, which needs no other file. Save it as UTF-8."""
        return as_page(self._layout())

    def to_data(self) -> dict[str, Any]:
        """Return plain values for ``json.dumps``."""
        found = self._findings
        return as_data(found) if isinstance(found, Findings) else baccarat.as_data(found)

    def __str__(self) -> str:
        return as_text(self._layout())

    def __repr__(self) -> str:
        found = self._findings
        edge = f", house edge {found.edge.value:.4%}" if isinstance(found, Findings) else ""
        return f"<ParSheet of {self.rules.name}{edge}>"

    def _layout(self) -> Layout:
        found = self._findings
        return layout(found) if isinstance(found, Findings) else baccarat.layout(found)

    def _repr_html_(self) -> str:
        """Show the page in a frame, so that its styles and the notebook's stay apart."""
        style = "width:100%;height:40em;border:0"
        return (
            f'<iframe title="Par sheet" style="{style}" srcdoc="{escape(self.to_html())}"></iframe>'
        )


def par_sheet(
    rules: Rules,
    *,
    preset: Rules | None = None,
    thorough: bool = False,
    progress: Callable[[float], object] | None = None,
) -> ParSheet[Rules]:
    """Work out a game's edge, variance, odds, rules' worths, side bets and effects of removal.

    A figure that has no exact answer is simulated, and says so. The rules are compared with
    ``preset``, which may be any rules; by default, the preset that they differ least from.
    A game with a redraw or a switch gets its slowest figures only if ``thorough``.
    ``progress`` is told the share of the work that is done, from 0 to 1. A long sheet uses a
    second process, which needs no ``__main__`` guard and changes no figure.

    A baccarat game's sheet has every wager, and is compared only with a ``preset`` that is given.
    """
    if progress is not None and not callable(progress):
        raise InvalidRules(
            "invalid_progress",
            f"progress must be a function that takes the share done, not {quoted(progress)}",
        )
    progress = progress or (lambda share: None)
    if isinstance(rules, BaccaratRules):
        compared = None if preset is None else require_baccarat(preset)
        return ParSheet(baccarat.findings(rules, compared, progress))
    game = require_rules(rules)
    usual = nearest_preset(game) if preset is None else require_rules(preset)
    return ParSheet(SheetBuilder(game, thorough, progress).findings(usual))
