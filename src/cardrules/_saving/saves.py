"""``dumps`` and ``loads``, and the heading and checksum that every save has."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cardrules._baccarat import table as baccarat
from cardrules._engine.api.table import Table
from cardrules._engine.state import revision
from cardrules._engine.views.view import View
from cardrules._saving import baccarat as baccarat_codecs
from cardrules._saving.codecs.base import Codec
from cardrules._saving.codecs.loose_shoe import LOOSE_SHOE
from cardrules._saving.codecs.record import RECORD
from cardrules._saving.codecs.table import TABLE
from cardrules._saving.codecs.view import VIEW
from cardrules._saving.format_1 import reader as format_1
from cardrules._saving.format_2 import reader as format_2
from cardrules._saving.json_text import checksum_of, damaged, from_json, not_a_save, to_json
from cardrules._saving.record import Record
from cardrules._shoe.shoe import Shoe
from cardrules._values.errors import BadValue, InvalidRecord
from cardrules._values.wording import quoted

Saveable: TypeAlias = (
    Table | View | Record | Shoe | baccarat.Table | baccarat.View | baccarat.Record
)
Saved = TypeVar("Saved", bound=Saveable)

FORMAT = 3


class _Kind(NamedTuple):
    name: str
    codec: Codec
    older_readers: tuple[Callable[[object], Any], ...] = ()
    """One for each earlier format that had this kind, from format 1."""


_KINDS: dict[type, _Kind] = {
    Table: _Kind("table", TABLE, (format_1.read_table, format_2.read_table)),
    View: _Kind("view", VIEW, (format_1.read_view, format_2.read_view)),
    Record: _Kind("record", RECORD, (format_1.read_record, RECORD.read)),
    Shoe: _Kind("shoe", LOOSE_SHOE),
    baccarat.Table: _Kind("baccarat table", baccarat_codecs.TABLE),
    baccarat.View: _Kind("baccarat view", baccarat_codecs.VIEW),
    baccarat.Record: _Kind("baccarat record", baccarat_codecs.RECORD),
}
_CLASS_NAMES = {
    kind.name: ".".join([*kind.name.split()[:-1], cls.__name__]) for cls, kind in _KINDS.items()
}


def dumps(value: Saveable) -> str:
    """A table, view, record or shoe as one line of versioned JSON.

    A saved table or shoe holds the shuffle's key, and so every card to come: keep it on the server.
    """
    if type(value) not in _KINDS:
        raise InvalidRecord(
            "wrong_kind", f"cannot save {quoted(value)}: pass a Table, a View, a Record or a Shoe"
        )
    name, codec, _ = _KINDS[type(value)]
    data = {"cardrules": name, "format": FORMAT, **codec.write(value)}
    return to_json({**data, "checksum": checksum_of(data)})


def loads(text: str | bytes, kind: type[Saved]) -> Saved:
    """The value that ``dumps`` saved. ``kind`` is its class, such as ``Table`` or ``Shoe``.

    Any other text raises ``InvalidRecord``. A table or a record is played again as it is loaded,
    unless an older revision of the engine played it: then it is taken as it was saved.
    """
    if not isinstance(kind, type) or kind not in _KINDS:
        raise InvalidRecord(
            "wrong_kind",
            f"cannot load as {quoted(kind)}: pass the class Table, View, Record or Shoe",
        )
    name, codec, older_readers = _KINDS[kind]
    data = from_json(text)
    _check_heading(data, name)
    intact = data.pop("checksum", None) == checksum_of(data)
    del data["cardrules"]
    version = data.pop("format")
    read = older_readers[version - 1] if version <= len(older_readers) else codec.read
    # A record is for disputes, so it is worth a replay to say what was changed.
    if intact or kind in (Record, baccarat.Record):
        try:
            value: Saved = read(data)
        except BadValue as fault:
            raise damaged(fault) from None
        if intact:
            return value
    raise damaged("it does not match its checksum, so it was changed after it was saved")


def _check_heading(data: Any, wanted: str) -> None:
    if type(data) is not dict or type(name := data.get("cardrules")) is not str:
        raise not_a_save()
    version = data.get("format")
    if type(version) is not int or version < 1:
        raise damaged(f"format must be a whole number from 1, not {quoted(version)}")
    if version > FORMAT:
        raise InvalidRecord(
            "newer_format",
            f"this save is in format {quoted(version)} and this release reads up to {FORMAT}: "
            "upgrade cardrules",
        )
    if type(played_by := data.get("revision")) is int and played_by > revision.PRESENT:
        raise InvalidRecord(
            "newer_format", "a later release, with revised rules, saved this: upgrade cardrules"
        )
    if name not in _CLASS_NAMES:
        raise not_a_save()
    if name != wanted:
        raise InvalidRecord(
            "wrong_kind",
            f"this is a saved {name}, not a {wanted}: load it as a {_CLASS_NAMES[name]}",
        )
