"""What a file says that is valid, and may be read otherwise than its writer meant."""

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal

from cardrules._rules.kinds import Amount, Kind, OrNone, Ratio
from cardrules._text.hints import RULE_KEYS
from cardrules._text.spellings import read_value, written_value
from cardrules._text.toml_values import inline
from cardrules._values.errors import Problem, Unfit
from cardrules._values.separators import has_doubtful_mark, plain_spellings
from cardrules._values.wording import quoted


def thousands(path: str, kind: Kind, value: object) -> Iterator[Problem]:
    """For an accepted value such as ``1.000`` or ``"1.000:1"``."""
    kind = kind.kind if isinstance(kind, OrNone) else kind
    if not (isinstance(kind, Amount | Ratio) and isinstance(value, str | Decimal)):
        return
    if has_doubtful_mark(str(value)):
        with suppress(Unfit, ValueError):  # The other reading is not possible.
            large, small = plain_spellings(str(value))
            meant = inline(written_value(kind, read_value(kind, large)))
            yield Problem(
                path,
                f"{quoted(value)} is read as {small}: if the point sets off thousands, "
                f"write {meant}, and if not, drop the zeros at the end",
            )


def rules_among_terms(terms: Mapping[str, str], given: Container[str]) -> Iterator[Problem]:
    """For ``surrender = "late"`` below ``[terms]``, which is both a rule and a valid term."""
    for word, term in terms.items():
        if word in RULE_KEYS and word not in given:
            with suppress(Unfit):
                read_value(RULE_KEYS[word].kind, term)
                yield Problem(
                    f"terms.{word}",
                    f"this only renames {word} to {inline(term)}: to set the rule, "
                    f"move {word} = {inline(term)} above [terms]",
                )


def idle_conditions(path: str, given: Mapping[str, object], base: object) -> Iterator[Problem]:
    """For ``bust = false`` in a pay line, where it does not lift a condition of the base."""
    for key, value in given.items():
        if value is False and not getattr(base, key, False):
            yield Problem(
                f"{path}.{key}",
                f"false sets no condition, so the line pays with or without {key}: "
                "a line cannot ask for the opposite, so remove this key",
            )
