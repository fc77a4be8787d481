"""The web table's own catalogues, held against its source."""

import re
from io import BytesIO
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po

from cardrules import LANGUAGES

EXAMPLE = Path(__file__).parents[2] / "examples" / "web_table"
pytestmark = pytest.mark.parametrize("language", sorted({*LANGUAGES} - {"en"}))


@pytest.fixture(scope="module")
def sentences():
    with (EXAMPLE / "babel.cfg").open() as file:
        methods, options = parse_mapping_cfg(file)
    found = extract_from_dir(EXAMPLE, methods, options, DEFAULT_KEYWORDS | {"say": None})
    return {message for _, _, message, _, _ in found}


@pytest.fixture
def path(language):
    return EXAMPLE / "locale" / language / "LC_MESSAGES" / "messages.po"


@pytest.fixture
def catalogue(path):
    return read_po(BytesIO(path.read_bytes()), abort_invalid=True)


def forms(text):
    return [text] if isinstance(text, str) else text


def test_a_catalogue_has_every_sentence_and_no_other(catalogue, sentences):
    translated = (each for each in catalogue if all(forms(each.string)) and not each.fuzzy)
    assert {each.id for each in translated if each.id} == sentences


def test_a_translation_keeps_the_placeholders_and_holds_no_markup(catalogue):
    def special(text):  # Jinja takes a translation for HTML, and escapes only what fills it.
        return set(re.findall(r'%\(\w+\)s|[%<>&"]', text))

    for message in (each for each in catalogue if each.id):
        for translation in forms(message.string):
            assert special(translation) == special(forms(message.id)[-1]), message.id


def test_the_compiled_catalogue_is_up_to_date(catalogue, path):
    write_mo(compiled := BytesIO(), catalogue)
    # The heading names the version of Babel, so only the sentences are compared.
    fresh, stored = (
        {each.id if isinstance(each.id, str) else each.id[0]: each.string for each in read_mo(file)}
        for file in (BytesIO(compiled.getvalue()), BytesIO(path.with_suffix(".mo").read_bytes()))
    )
    assert fresh | {"": ""} == stored | {"": ""}
