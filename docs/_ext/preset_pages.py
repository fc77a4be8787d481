"""A page for each preset: the library's own account of it, and the notes in ``_preset_notes``."""

from pathlib import Path

from cardrules import TableRules, UnsupportedRules, describe, format_rules
from cardrules.analysis import basic_strategy, house_edge
from cardrules.presets import PRESETS

NOTES = Path(__file__).parents[1] / "_preset_notes"

PAGE = """\
# {name}

`cardrules.presets.{constant}` in Python, and `{key}` in a rules file or on the command line.

```text
{description}
```

## House edge

{edge}

{notes}

## As a rules file

These are the fields that differ from the [defaults](../rule-reference.md).

```toml
{file}
```
{strategy}"""

EDGE = """\
**{edge:.4%}** of the opening bet, for one box off the top of a full shoe, with best play given the
hand's own cards and no insurance. A negative edge favours the player. The figure comes from
`house_edge({constant})` as this page is built; [Odds](../../odds.md) says how."""

NO_EDGE = """\
The analyser does not support these rules, so there is no exact edge or strategy chart.
[Games at home](../../home-games.md) says what can be done instead."""

STRATEGY = """
## Basic strategy

From `basic_strategy({constant})`. [Charts](../../charts.md) says how to read and change one.

```{{raw}} html
{chart}
```
"""


def preset_page(key: str) -> str:
    rules = PRESETS[key]
    edge, strategy = _analysis(rules, key.upper())
    return PAGE.format(
        name=rules.name,
        key=key,
        constant=key.upper(),
        description=describe(rules).strip(),
        edge=edge,
        notes=(NOTES / f"{key}.md").read_text(encoding="utf-8").strip(),
        file=format_rules(rules, brief=True).strip(),
        strategy=strategy,
    )


def _analysis(rules: TableRules, constant: str) -> tuple[str, str]:
    try:
        edge, chart = house_edge(rules), basic_strategy(rules).to_html()
    except UnsupportedRules:
        return NO_EDGE, ""
    return EDGE.format(edge=edge, constant=constant), STRATEGY.format(
        chart=chart, constant=constant
    )
