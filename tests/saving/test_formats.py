"""The files of a released format are kept for good: every release must read them."""

import pytest

from cardrules import Table, dumps, loads
from tests.saving import scenes

FORMATS = (1, 2)


@pytest.mark.parametrize("format_number", FORMATS)
@pytest.mark.parametrize("name", scenes.KEPT)
def test_a_kept_file_loads_as_the_scene_that_it_was_saved_from(name, format_number):
    value = scenes.KEPT[name]()
    assert loads(scenes.kept_text(name, format_number), type(value)) == value


@pytest.mark.parametrize("name", scenes.KEPT)
def test_the_present_format_is_still_written_as_it_was(name):
    """Once a format is released, a new rule or key calls for a new one."""
    assert dumps(scenes.KEPT[name]()) == scenes.kept_text(name, FORMATS[-1])


@pytest.mark.parametrize("format_number", FORMATS)
def test_a_kept_table_plays_on(format_number):
    table = loads(scenes.kept_text("table_stacked", format_number), Table)
    table = scenes.played(table, "double decline stand")
    assert table.bankrolls == {"ann": 131, "bob": 20.5, "cy": 5}
