"""Reading what a page sends."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal

from flask import abort

from cardrules import format_money

from .language import Refused, say
from .slips import Slip

Form = Mapping[str, str]


def read_count(form: Form, field: str) -> int:
    if not re.fullmatch(r"\d{1,9}", form.get(field, "")):
        abort(400, f"The field {field} is not a count.")
    return int(form[field])


def read_amount(typed: str) -> str:
    """Any script's digits and decimal mark will do. "1,000" is refused, as it may mean 1."""
    plain = re.sub("[,\u3002\u066b]", ".", unicodedata.normalize("NFKC", typed).strip())
    if not re.fullmatch(r"\d+\.?|\d*\.\d\d?", plain):
        raise Refused(
            say("Write the amount in digits, such as 10 or 7.50, with no thousands separator.")
        )
    return format_money(Decimal(plain))


def read_slip(form: Form) -> Slip:
    boxes = read_count(form, "boxes") if "boxes" in form else 1
    side, behind = _amounts(form, "side:"), _amounts(form, "behind:")
    if side and not boxes:
        raise Refused(say("A side bet needs a box of your own."))
    return Slip(read_amount(form["amount"]) if boxes else "", boxes, side, behind)


def _amounts(form: Form, prefix: str) -> dict[str, str]:
    """The fields called ``prefix`` and a name, by that name. Empty or 0 is no bet."""
    return {
        field.removeprefix(prefix): amount
        for field, typed in form.items()
        if field.startswith(prefix) and (amount := read_amount(typed.strip() or "0")) != "0"
    }
