"""The room's own sentences. One room has many readers, so each is said in every language."""

import gettext
from collections.abc import Callable
from pathlib import Path

from cardrules import LANGUAGES

LOCALE = Path(__file__).with_name("locale")
CATALOGUES = {
    language: gettext.translation("messages", LOCALE, [language], fallback=True)
    for language in LANGUAGES
}

Text = dict[str, str]  # By language.


def in_each_language(word: Callable[[str], str]) -> Text:
    return {language: word(language) for language in LANGUAGES}


def say(sentence: str, **values: str | int | Text) -> Text:
    """Translate a sentence and only then fill it in, so that a name is never read as a template."""

    def word(language: str) -> str:
        filling = {key: it[language] if isinstance(it, dict) else it for key, it in values.items()}
        return CATALOGUES[language].gettext(sentence) % filling

    return in_each_language(word)


class Refused(Exception):
    """A request that the room turns down. The rules' own refusals are ``CardRulesError``."""

    def __init__(self, *sentences: Text, code: str = "refused", notice: Text | None = None) -> None:
        self.sentences, self.code = sentences, code
        self.notice = notice  # For the whole room.
