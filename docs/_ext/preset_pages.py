"""A page for each preset: the library's own account of it, and the notes in ``_preset_notes``."""

from pathlib import Path

from cardrules import describe, format_rules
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

**{edge:.4%}** of the opening bet, for one box off the top of a full shoe, with the house as banker,
best play given the hand's own cards and no insurance. A negative edge favours the player. The
figure comes from `house_edge({constant})` as this page is built; [Odds](../../odds.md) says how.

{notes}

## As a rules file

These are the fields that differ from the [defaults](../rule-reference.md).

```toml
{file}
```

## Basic strategy

From `basic_strategy({constant})`. [Charts](../../charts.md) says how to read and change one.

```{{raw}} html
{chart}
```
"""


def preset_page(key: str) -> str:
    rules = PRESETS[key]
    return PAGE.format(
        name=rules.name,
        key=key,
        constant=key.upper(),
        description=describe(rules).strip(),
        edge=house_edge(rules),
        notes=(NOTES / f"{key}.md").read_text(encoding="utf-8").strip(),
        file=format_rules(rules, brief=True).strip(),
        chart=basic_strategy(rules).to_html(),
    )
