"""A bad save raises InvalidRecord, with a code and a cause, and nothing else."""

import json
from random import Random

import pytest

from cardrules import (
    BLACKJACK,
    CardRulesError,
    InvalidRecord,
    Record,
    Table,
    View,
    buy_in,
    deal,
    default_action,
    dumps,
    loads,
    play,
    record_of,
    replay,
    sample_table,
    view_of,
)
from cardrules._engine.state import revision
from cardrules._saving import json_text
from cardrules._saving.saves import FORMAT
from tests.saving import scenes
from tests.saving.editing import edited, refusal, sealed

TABLE = dumps(scenes.seeded())
VIEW = dumps(view_of(scenes.after_a_split(), "ann"))

NO_SAVES = {
    "empty": ("", "not_a_save"),
    "none": (None, "not_a_save"),
    "parsed": (json.loads(TABLE), "not_a_save"),
    "list": ("[1]", "not_a_save"),
    "rules": ('{"decks": 6}', "not_a_save"),
    "file name": ("game.json", "not_a_save"),
    "other kind": ('{"cardrules": "chart", "format": 1}', "not_a_save"),
    "view": (VIEW, "wrong_kind"),
    "newer": (sealed(edited(TABLE, "format", FORMAT + 1)), "newer_format"),
    "newer engine": (sealed(edited(TABLE, "revision", revision.PRESENT + 1)), "newer_format"),
    "no such engine": (sealed(edited(TABLE, "revision", 0)), "damaged_save"),
    "format true": (sealed(edited(TABLE, "format", True)), "damaged_save"),
    "cut short": (TABLE[:-1], "damaged_save"),
    "twice over": (TABLE + TABLE, "damaged_save"),
    "repeated key": ('{"step":0,' + TABLE[1:], "damaged_save"),
    "binary": (b"\x80\x04\x95", "damaged_save"),
    "nan": ('{"step": NaN}', "damaged_save"),
    "exponent": ('{"step": 1e999999999}', "damaged_save"),
    "long number": ('{"step": ' + "9" * 5000 + "}", "too_large"),
    "deep": ("[" * 100_000, "too_large"),
    "just too deep": ("[" * 17 + "]" * 17, "too_large"),
    "just deep enough": ("[" * 16 + "]" * 16, "not_a_save"),
    "wide": ("[" + "0," * 8_000_000 + "0]", "too_large"),
}


@pytest.mark.parametrize("name", NO_SAVES)
def test_text_that_is_no_saved_table(name):
    text, code = NO_SAVES[name]
    assert refusal(text, Table).code == code


@pytest.mark.parametrize("kind", ["table", None, [], dict])
def test_the_kind_is_one_of_three_classes(kind):
    assert refusal(TABLE, kind).code == "wrong_kind"


def test_only_four_classes_are_saved():
    with pytest.raises(InvalidRecord, match="a Table, a View, a Record or a Shoe"):
        dumps(BLACKJACK)


def test_brackets_in_a_name_are_not_nesting():
    table = buy_in(scenes.finished(), '\\"' + "[" * 100 + "\\", 5)
    assert loads(dumps(table), Table) == table


@pytest.mark.parametrize(
    ("path", "value", "code", "cause"),
    [
        ("funds_checked", "false", "damaged_save", "funds_checked: must be true or false"),
        ("step", -1, "damaged_save", "step: must be a whole number"),
        ("bets.1.amount", 5, "damaged_save", "bets.1.amount: must be an amount as text"),
        ("bets.0.amount", "1e999999999", "damaged_save", "must be an amount"),
        ("bets.0.amount", "1/0", "damaged_save", "must be an amount"),
        ("bets.0.behind", [{"player": "x", "amount": "1"}] * 2, "damaged_save", "twice"),
        ("shoe.key", "00", "damaged_save", "shoe.key: must be 64 hexadecimal digits"),
        ("shoe.type", "loaded", "damaged_save", "shoe.type: must be shuffled or stacked"),
        ("shoe.number", ..., "damaged_save", "shoe.number: is missing"),
        ("cheat", True, "damaged_save", "'cheat' is unknown"),
        ("rules.decks", 0, "damaged_save", "decks: must be a whole number"),
        ("rules.penetration", "75%", "damaged_save", "rules.penetration: is not spelt"),
        ("rules.extends", "pontoon", "damaged_save", "'extends' is unknown"),
        ("rules.ranking.0.name", ..., "damaged_save", "rules.ranking.0.name: is missing"),
        ("shoe.key", "0" * 64, "inconsistent_save", "where play gives"),
        ("shoe.position", 10**9, "inconsistent_save", "no round starts at card"),
        ("bankrolls.ann", "1000", "inconsistent_save", "under bankrolls"),
        ("bets.0.amount", "6", "inconsistent_save", "under bankrolls"),
        ("rules.decks", 8, "inconsistent_save", "where play gives"),
        ("rules.min_bet", "50", "inconsistent_save", "the deal is refused"),
        ("now.events.1.amount", "6", "inconsistent_save", "under events"),
        ("now.turn.box", 1, "inconsistent_save", "under turn"),
        ("step", 0, "inconsistent_save", "under step it has 3, where play gives 1"),
    ],
)
def test_an_edited_table_is_refused_even_with_a_new_checksum(path, value, code, cause):
    data = edited(TABLE, path, value)
    assert "checksum" in str(refusal(json.dumps(data), Table))
    error = refusal(sealed(data), Table)
    assert error.code == code
    assert cause in str(error)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("turn.box", 3, "not on its box"),
        ("boxes.0.owner", "bob", "not its bettor's"),
        ("player", "bob", "legal actions"),
        ("results.0.net", "240", "under results"),
        ("unseen.AS", 6, "under unseen"),
        ("dealer.cards.1", "7C", "not those that the events deal"),
        ("dealer.total", 18, "dealer's total"),
        ("boxes.0.hands.1.total", 9, "hand's total"),
        ("events.1.box", 1, "not on the table"),
        ("last_events_from", 99, "beyond the events"),
    ],
)
def test_an_edited_view_is_refused_even_with_a_new_checksum(path, value, cause):
    error = refusal(sealed(edited(VIEW, path, value)), View)
    assert error.code == "inconsistent_save"
    assert cause in str(error)


def test_a_view_cannot_hide_a_card_that_was_dealt_face_up():
    text = dumps(view_of(scenes.face_down(), "ann"))
    bobs_first_card = json.loads(text)["events"][4]
    assert bobs_first_card == {"type": "card_dealt", "box": 1, "hand_index": 0, "card": None}
    error = refusal(sealed(edited(text, "events.4.card", "QH")), View)
    assert "not those that the events deal" in str(error)


def test_dumps_refuses_what_loads_would(monkeypatch):
    table = scenes.seeded()
    monkeypatch.setattr(json_text, "LIMITS", json_text.LIMITS._replace(characters=len(TABLE)))
    assert loads(dumps(table), Table) == table
    monkeypatch.setattr(json_text, "LIMITS", json_text.LIMITS._replace(characters=len(TABLE) - 1))
    assert refusal(TABLE, Table).code == "too_large"
    with pytest.raises(InvalidRecord, match="too large"):
        dumps(table)


@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.parametrize(
    ("path", "value"), [("events.1.box", 9), ("boxes.0.hands.1", ...), ("turn.box", 9)]
)
def test_a_view_whose_events_do_not_fit_is_refused_in_every_format(number, path, value):
    text = sealed(edited(scenes.kept_text("view_in_turn", number), path, value))
    assert refusal(text, View).code == "inconsistent_save"


@pytest.mark.parametrize(
    ("path", "value"),
    [("dealer.face_down", []), ("boxes.0.wagers.0.stake", "99"), ("round_banker", "ann")],
)
def test_what_a_view_holds_for_a_browser_must_agree_with_its_events(path, value):
    assert refusal(sealed(edited(VIEW, path, value)), View).code == "inconsistent_save"


def corpus():
    sampled = sample_table(view_of(scenes.seeded()), seed=1)
    values = [sampled, *(scene() for scene in scenes.KEPT_BY_FORMAT[2].values())]
    format_1 = [(scene(), scenes.kept_text(name, 1)) for name, scene in scenes.KEPT.items()]
    return [(value, dumps(value)) for value in values] + format_1


def test_fuzzed_text_is_refused_or_unchanged():
    random, saves, refused = Random(1), corpus(), 0
    for _ in range(1200):
        value, text = random.choice(saves)
        start = random.randrange(len(text))
        noise = "".join(random.choices('0123456789"{}[],:\\-.e AS\0\ud800', k=random.randint(0, 2)))
        try:
            loaded = loads(text[:start] + noise + text[start + random.randint(0, 3) :], type(value))
        except InvalidRecord:
            refused += 1
        else:
            assert loaded == value
    assert refused > 900


ODD_VALUES = [
    *(None, True, False, 0, 1, 2, 7, 52, 311, -1, 2**53 - 1, 2**64, [], {}, [None], [[]]),
    *("", "0", "-5", "1/3", "9" * 4000, "ann", "AS", "10H KD", "hit", "split", "none", "\x1b"),
]


def places_in(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list) and key not in ("ranks", "points", "unseen"):
            yield from places_in(data[key])


def fuzzed(random, text):
    data = json.loads(text)
    places = list(places_in(data))
    for parent, key in random.sample(places, random.choice([1, 1, 2])):
        donors = [other[name] for other, name in places if name == key]
        parent[key] = json.loads(json.dumps(random.choice(random.choice([ODD_VALUES, donors]))))
    if random.random() < 0.2:
        parent, key = random.choice(places)
        del parent[key]
    return sealed(data)


def use(value):
    """What a program does with a loaded value may be refused, but must not crash."""
    repr(value), hash(value)
    if isinstance(value, Record):
        *_, value = replay(value)
    if isinstance(value, View):
        value = sample_table(value, seed=1)
    while value.turn:
        value = play(value, default_action(value))
    if value.boxes:
        record_of(value)
    deal(value, {"ann": 1})


@pytest.mark.parametrize("revisions_since", [0, 1])
def test_fuzzed_data_with_a_good_checksum_raises_only_our_errors(
    monkeypatch, revisions_since, cases=600, seed=2
):
    random, saves, accepted = Random(seed), corpus(), 0
    monkeypatch.setattr(revision, "PRESENT", revision.PRESENT + revisions_since)
    for _ in range(cases):
        value, text = random.choice(saves)
        try:
            loaded = loads(fuzzed(random, text), type(value))
        except InvalidRecord as error:
            assert "\x1b" not in str(error)
            continue
        accepted += 1
        try:
            text = dumps(loaded)  # Sums of the largest amounts may be too large to save.
        except InvalidRecord as error:
            assert error.code == "too_large"
            continue
        assert loads(text, type(value)) == loaded
        try:
            use(loaded)
        except CardRulesError:
            continue
    assert cases / 10 < accepted < cases * 0.6
