"""Reading what a page sends."""

import re
from collections.abc import Mapping

from flask import abort

from cardrules import Bet, format_money

from .language import Refused, say
from .slips import Slip

Form = Mapping[str, str]


def read_count(form: Form, field: str) -> int:
    if not re.fullmatch(r"\d{1,9}", form.get(field, "")):
        abort(400, f"The field {field} is not a count.")
    return int(form[field])


def read_amount(typed: str) -> str:
    """The library reads "7,50" and any script's digits, and refuses "1,000", which may mean 1."""
    return format_money(Bet("anyone", typed).amount)


def read_slip(form: Form) -> Slip:
    boxes = read_count(form, "boxes") if "boxes" in form else 1
    side, behind = _amounts(form, "side:"), _amounts(form, "behind:")
    if side and not boxes:
        raise Refused(say("A side bet needs a box of your own."))
    return Slip(read_amount(form["amount"]) if boxes else "", boxes, side, behind)


def _amounts(form: Form, prefix: str) -> dict[str, str]:
    """The fields called ``prefix`` and a name, by that name. Empty or 0 is no bet."""
    return {
        field.removeprefix(prefix): read_amount(typed)
        for field, typed in form.items()
        if field.startswith(prefix) and typed.strip().strip("0\uff10.,")
    }
