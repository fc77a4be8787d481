"""The files of a released format are kept for good: every release must read them."""

import pytest

from cardrules import Table, dumps, loads
from tests.saving import scenes

FORMATS = scenes.KEPT_BY_FORMAT
PRESENT = max(FORMATS)


@pytest.mark.parametrize(("number", "name"), [(n, name) for n in FORMATS for name in FORMATS[n]])
def test_a_kept_file_loads_as_the_scene_that_it_was_saved_from(number, name):
    value = FORMATS[number][name]()
    assert loads(scenes.kept_text(name, number), type(value)) == value


@pytest.mark.parametrize("name", FORMATS[PRESENT])
def test_the_present_format_is_still_written_as_it_was(name):
    """Once a format is released, a new rule or key calls for a new one."""
    assert dumps(FORMATS[PRESENT][name]()) == scenes.kept_text(name, PRESENT)


@pytest.mark.parametrize("format_number", FORMATS)
def test_a_kept_table_plays_on(format_number):
    table = loads(scenes.kept_text("table_stacked", format_number), Table)
    table = scenes.played(table, "double decline stand")
    assert table.bankrolls == {"ann": 131, "bob": 20.5, "cy": 5}
