"""The player's language. Everything that a player is told is looked up here, in a catalogue.

A message is a whole sentence or label. Its placeholders take only names, numbers, cards and other
whole messages, and what fills them is never read as a template. ``python -m tools.catalogues``
collects the messages into ``locale/``.
"""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from string import Formatter
from typing import TYPE_CHECKING, TypeAlias

from cardrules._values.errors import InvalidRules
from cardrules._values.frozen_map import FrozenMap
from cardrules._values.wording import listed, quoted

if TYPE_CHECKING:
    from cardrules._values.cards import Card

LANGUAGES: Mapping[str, str] = FrozenMap({"en": "English", "de": "Deutsch", "zh": "中文"})
"""The code of each language that comes with the library, and its name for itself."""

Message: TypeAlias = str | tuple[str, str]
"""A pair is the English for a ``{count}`` of one, and for any other."""


def messages(*variants: Message) -> tuple[Message, ...]:
    """Mark messages for the catalogue, where they are not written in the call that says them."""
    return variants


_AND, _OR = messages("{first} and {second}"), messages("{first} or {second}")
messages("spades", "hearts", "diamonds", "clubs")  # These are the values of Suit.
_CARDS = (
    *messages("the ace of {suit}", "the two of {suit}", "the three of {suit}"),
    *messages("the four of {suit}", "the five of {suit}", "the six of {suit}"),
    *messages("the seven of {suit}", "the eight of {suit}", "the nine of {suit}"),
    *messages("the ten of {suit}", "the jack of {suit}", "the queen of {suit}"),
    *messages("the king of {suit}"),
)
_BY_RANK = dict(zip(["A", *map(str, range(2, 11)), "J", "Q", "K"], _CARDS, strict=True))


class Language:
    """One catalogue. Get it from ``language_of``."""

    def __init__(self, translations: NullTranslations) -> None:
        self._translations = translations
        self._templates: dict[tuple[object, ...], str] = {}
        self._faces: dict[tuple[str, str], str] = {}

    def say(self, *variants: Message, **values: object) -> str:
        """Translate the first variant whose placeholders all have a value, and fill it in.

        So ``say("{player} wins.", "You win.", player=None)`` is "You win.".
        """
        return self.fill(variants, values)

    def fill(self, variants: tuple[Message, ...], values: Mapping[str, object]) -> str:
        key: tuple[object, ...] = (variants,)
        for name in values:
            if values[name] is not None:
                key += (name,)
        if (template := self._templates.get(key)) is None:
            template = self._template(variants, values)
            if "count" not in key:  # The form of a plural depends on the number.
                self._templates[key] = template
        return template.format_map(values)

    def _template(self, variants: Iterable[Message], values: Mapping[str, object]) -> str:
        given = {name for name in values if values[name] is not None}
        forms = ((each, each) if isinstance(each, str) else each for each in variants)
        one, many = next((one, many) for one, many in forms if placeholders(many) <= given)
        if "count" in placeholders(many) and isinstance(count := values["count"], int):
            return _checked(self._translations.ngettext(one, many, count), many)
        return _checked(self._translations.gettext(one), one)

    def name(self, english: str, context: str = "name") -> str:
        """The name of a game, an action, a hand or a wager. An unknown one stays as it is."""
        return self._translations.pgettext(context, english)

    def card(self, card: "Card | None") -> str:
        """A card in words, which suit a screen reader as well as a chat."""
        if card is None:
            return self.say("a card face down")
        if (face := self._faces.get(key := (card.rank, card.suit))) is None:
            suit = self.say(card.suit.value)
            face = self._faces[key] = self.say(_BY_RANK[card.rank], suit=suit)
        if card.label is None:
            return face
        return self.say('"{label}" ({card})', label=card.label, card=face)

    def cards(self, cards: Iterable["Card | None"]) -> str:
        return self.all_of(map(self.card, cards))

    def all_of(self, items: Iterable[object]) -> str:
        return self._list(*_AND, items=[*items])

    def any_of(self, items: Iterable[object]) -> str:
        return self._list(*_OR, items=[*items])

    def _list(self, *ending: Message, items: list[object]) -> str:
        *most, last = items or [""]
        return self.say(*ending, first=self.joined(most), second=last) if most else str(last)

    def joined(self, items: Iterable[object]) -> str:
        """The items with the language's own comma between them."""
        return self.say(", ").join(map(str, items))


LanguageLike: TypeAlias = str | NullTranslations | Language
ENGLISH = Language(NullTranslations())


def language_of(language: LanguageLike) -> Language:
    """Read a ``language=`` argument. A region, as in "de-AT" or "zh_CN", is ignored."""
    if isinstance(language, Language):
        return language
    if isinstance(language, NullTranslations):
        return Language(language)  # It is not kept, since its owner may change it.
    if language == "en":
        return ENGLISH
    if (
        isinstance(language, str)
        and (code := language.lower().replace("_", "-").split("-")[0]) in LANGUAGES
    ):
        return _shipped(code)
    raise InvalidRules(
        "unknown_language",
        f"there is no language {quoted(language)}: use {listed(map(repr, LANGUAGES))}, "
        "or pass a gettext translations object of your own",
    )


@cache
def _shipped(code: str) -> Language:
    if code == "en":
        return ENGLISH
    from importlib.resources import files  # It is slow to import, and English needs no file.

    with (files("cardrules") / f"locale/{code}/LC_MESSAGES/cardrules.mo").open("rb") as file:
        return Language(GNUTranslations(file))


@lru_cache(maxsize=2048)
def placeholders(template: str) -> frozenset[str]:
    """What stands between each pair of braces. Raises ``ValueError`` if they do not pair."""
    return frozenset(
        f"{name}{f'!{conversion}' if conversion else ''}{f':{spec}' if spec else ''}"
        for _, name, spec, conversion in Formatter().parse(template)
        if name is not None
    )


def _checked(translation: str, english: str) -> str:
    """Refuse a placeholder that the English lacks, which could also reach into a value."""
    try:
        if placeholders(translation) <= placeholders(english):
            return translation
    except ValueError:
        pass
    allowed = listed((f"{{{name}}}" for name in sorted(placeholders(english))), "and")
    raise InvalidRules(
        "invalid_translation",
        f"{quoted(translation)} cannot translate {english!r}: "
        f"use {f'only {allowed}' if allowed else 'no placeholder'}, and double any other brace",
    )
