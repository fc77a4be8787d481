"""Plain text. This is apart from ``terminal`` so that ``--help`` need not load rich."""

from cardrules._values.wording import printable


def printable_lines(text: str) -> str:
    return "\n".join(printable(line) for line in text.split("\n"))
