"""Freezing a few hundred of a release's files, each with what it holds written out as plain text.

Run it once for each release, with that release installed, and never again for the same one:

    python -m tests.saving.freeze 0.2.0

``xzcat tests/saving/frozen/0.1.0.jsonl.xz`` shows one file and its facts to a line.
"""

import json
import lzma
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

import attrs

from cardrules import (
    CardRulesError,
    Record,
    Table,
    TableRules,
    UnsupportedRules,
    View,
    deal,
    dumps,
    format_rules,
    legal_actions,
    new_table,
    record_of,
    view_of,
)
from cardrules.analysis import Chart, basic_strategy
from cardrules.presets import PRESETS
from tests.saving.games import PLAYERS, random_game, random_rules

FOLDER = Path(__file__).parent / "frozen"


def written_out(value):
    """Any value as JSON data, by a way that shares nothing with the formats under test."""
    if attrs.has(type(value)) and type(value).__name__ != "Card":
        parts = attrs.asdict(value, recurse=False)
        return {"is": type(value).__name__, **written_out(parts)}
    if isinstance(value, Mapping):
        return {str(key): written_out(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [written_out(item) for item in value]
    return str(value)


def facts_of(value):
    match value:
        case Table():
            facts = _on_the_felt(value) | {"legal_actions": legal_actions(value)}
            facts |= {"cards_left": value.shoe.remaining, "next_cards": _next_cards(value)}
            return written_out(facts | {"unseen": view_of(value).unseen})
        case View():
            own = _named(value, "player legal_actions unseen next_cards")
            return written_out(_on_the_felt(value) | own)
        case Chart():
            answers = {"early": value.early_surrender} | _named(value, "raises redraws")
            answers = {name: sorted(map(str, cells)) for name, cells in answers.items()}
            return written_out(_named(value, "rules cells switch_values") | answers)
    return written_out(value)


def _on_the_felt(table):
    names = "rules step funds_checked bankrolls boxes dealer turn results events last_events"
    return _named(table, f"{names} banker leaving")


def _named(value, names):
    return {name: getattr(value, name) for name in names.split()}


def _next_cards(table):
    try:
        dealt = deal(new_table(table.rules, shoe=table.shoe), table.rules.min_bet)
    except CardRulesError:
        return None
    return dealt.boxes[0].hands[0].cards, dealt.dealer.cards[0]


def _files() -> Iterator[tuple[str, str, Table | View | Record | TableRules | Chart]]:
    random = Random("frozen")
    for seed in range(100):
        tables = list(random_game(seed))
        finished = [table for table in tables if table.boxes and not table.turn]
        split = [table for table in tables if any(len(box.hands) > 1 for box in table.boxes)]
        for table in (*random.sample(tables, 2), *split[:2], *finished[-1:]):
            yield "table", dumps(table), table
        view = view_of(random.choice(tables), random.choice([None, *PLAYERS]))
        yield "view", dumps(view), view
        for table in finished[:1]:
            record = record_of(table, private=True)
            yield "record", dumps(record), record
    for number, rules in enumerate([*PRESETS.values(), *(random_rules(random) for _ in range(40))]):
        yield "rules", format_rules(rules, brief=bool(number % 2)), rules
    for rules in PRESETS.values():
        try:
            chart = basic_strategy(rules)
        except UnsupportedRules:
            continue
        yield "chart", chart.to_json(), chart
        yield "csv chart", chart.to_csv(), chart


def frozen(release: str) -> list[dict]:
    with lzma.open(FOLDER / f"{release}.jsonl.xz", "rt", encoding="ascii") as file:
        return [json.loads(line) for line in file]


if __name__ == "__main__":
    with lzma.open(FOLDER / f"{sys.argv[1]}.jsonl.xz", "xt", encoding="ascii") as file:
        for kind, text, value in _files():
            print(json.dumps({"kind": kind, "text": text, "facts": facts_of(value)}), file=file)
