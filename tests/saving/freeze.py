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
    Bet,
    CardRulesError,
    Shoe,
    Table,
    UnsupportedRules,
    View,
    baccarat,
    deal,
    dumps,
    format_rules,
    legal_actions,
    load_rules,
    new_table,
    parse_rules,
    record_of,
    view_of,
)
from cardrules.analysis import Chart, basic_strategy
from cardrules.presets import PRESETS
from tests.saving.games import PLAYERS, random_game, random_rules

FOLDER = Path(__file__).parent / "frozen"
HOUSES = Path(__file__).parents[2] / "examples" / "houses"
ON_THE_UP_CARD = """
[[side_bets]]
name = "deuce"
looks_at = "up_card"
lines = [{ name = "a two", ranks = "2", pays = 11 }]
"""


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
        case baccarat.Table():
            facts = _named(value, "rules step funds_checked bankrolls coup winners")
            return written_out(facts | {"next_cards": baccarat.deal(value).coup.cards})
        case baccarat.View():
            return written_out(_named(value, "player rules step bankrolls coup winners unseen"))
        case Shoe():
            return written_out({"remaining": value.remaining, "next_cards": value.draw(3)[0]})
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


def _baccarat_files(random: Random) -> Iterator[tuple[str, str, object]]:
    for seed in range(24):
        rules = random.choice(list(baccarat.PRESETS.values()))
        rules = attrs.evolve(
            rules, decks=random.choice([1, 8, None]), chip=random.choice([None, 1])
        )
        yield "baccarat rules", baccarat.format_rules(rules, brief=bool(seed % 2)), rules
        bankrolls = dict.fromkeys(PLAYERS, 10_000) if seed % 3 else None
        table = baccarat.new_table(rules, seed=seed, bankrolls=bankrolls)
        for _ in range(random.randint(1, 20)):
            wagers = random.sample(list(rules.pay_tables), 3)
            bets = {player: dict.fromkeys(wagers, 7) for player in random.sample(PLAYERS, 2)}
            table = baccarat.deal(table, bets)
        record = baccarat.record_of(table)
        table = baccarat.withdraw(table, next(iter(bets)), 5) if seed % 4 == 1 else table
        view = baccarat.view_of(table, random.choice([None, *PLAYERS]))
        for kind, value in ("table", table), ("view", view), ("record", record):
            yield f"baccarat {kind}", dumps(value), value


def _files() -> Iterator[tuple[str, str, object]]:
    random = Random("frozen")
    for seed in range(100):
        tables = list(random_game(seed))
        finished = [table for table in tables if table.boxes and not table.turn]
        split = [table for table in tables if any(len(box.hands) > 1 for box in table.boxes)]
        for table in (*random.sample(tables, 2), *split[:2], *finished[-1:]):
            yield "table", dumps(table), table
        view = view_of(random.choice(tables), random.choice([None, *PLAYERS]))
        yield "view", dumps(view), view
        if seed % 4 == 2 and tables[-1].shoe.remaining not in (0, 1, 2):
            yield "shoe", dumps(tables[-1].shoe), tables[-1].shoe
        for table in finished[:1]:
            record = record_of(table, private=True)
            yield "record", dumps(record), record
    loose = Shoe.shuffled(2, seed=1).draw(9)[1]
    yield "shoe", dumps(loose), loose
    yield from _baccarat_files(random)
    houses = [*map(load_rules, sorted(HOUSES.iterdir())), parse_rules(ON_THE_UP_CARD)]
    for rules in houses:
        side = {bet.name: bet.min_bet for bet in rules.side_bets}
        table = deal(new_table(rules, seed=1), Bet("ann", rules.min_bet, side=side))
        yield "table", dumps(table), table
    every = [*PRESETS.values(), *houses, *(random_rules(random) for _ in range(40))]
    for number, rules in enumerate(every):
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
