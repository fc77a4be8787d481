"""What every picture has: the felt and its colours, and the rail with the bankrolls.

The markup has no ids, classes or style sheet, so pictures on one page cannot affect each other.
"""

from collections.abc import Iterable, Mapping
from html import escape

from cardrules import Money, Outcome, Result, baccarat, format_money
from cardrules import _captions as captions
from cardrules._values.language import Language
from cardrules._values.wording import printable
from cardrules.svg._blocks import EMPTY, Block, column, min_size, on_panel, padded, row, wrapped
from cardrules.svg._pieces import INK, PAPER, badge
from cardrules.svg._text import FONTS, escaped, line, lines
from cardrules.svg._words import more

RAIL = "#3d2817"
PLAQUE = "#24160b"
FELT = "#14603f"
BOX = "#0f5135"
SHADE = "#093622"
LINE = "#3f8a67"
PALE = "#cfe6d8"
GOLD = "#f5cf6b"
WON, LOST, EVEN = "#a8f0b8", "#ffc2b8", "#e4e7e5"
OWN_CHIP, FREE_CHIP, BEHIND_CHIP, SIDE_CHIP = "#d2333d", "#d9a21b", "#3574d4", "#8e55c9"

MIN_WIDTH, MAX_WIDTH = 440, 800
"""The felt's width inside its margin. Only a very long amount makes it wider."""
BOX_WIDTH = 144
"""The least width inside a box. Names and notes are wrapped to it."""
GAP = 12


def picture(
    parts: Iterable[Block],
    bankrolls: Mapping[str, Money],
    shown: Mapping[str, list[str]],
    title: str,
    description: str,
    language: Language,
) -> str:
    """The parts down the felt. ``shown`` has each player on the rail, with the notes on them."""
    felt = padded(min_size(column(parts, GAP), MIN_WIDTH), 16, 14)
    felt = on_panel(padded(on_panel(felt, 24, "none", LINE), 7, 7), 30, FELT)
    plaques = [_plaque(player, tags, bankrolls[player], language) for player, tags in shown.items()]
    if others := more(len(bankrolls) - len(shown), language):
        plaques.append(padded(line(others, 13, PAPER), 8, 2))
    inside = column([felt, wrapped(plaques, felt.width - 48, 6)], 10)
    table = on_panel(padded(inside, 12, 12), 40, RAIL)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{table.width}" height="{table.height}" '
        f'viewBox="0 0 {table.width} {table.height}" style="max-width:100%;height:auto" '
        f'role="img" direction="ltr" font-family="{FONTS}" text-anchor="middle" '
        f'lang="{escape(printable(language.name("en", "language tag")))}">\n'
        f"<title>{escaped(title)}</title>\n"
        f"<desc>{escaped(description)}</desc>\n"
        f"{table.markup}\n</svg>\n"
    )


def _plaque(player: str, tags: list[str], has: Money, language: Language) -> Block:
    parts = [
        lines(player, 13, PAPER, 2 * BOX_WIDTH),
        line(f"({language.joined(tags)})", 13, PAPER) if tags else EMPTY,
        line(format_money(has, language), 13, GOLD, bold=True),
    ]
    return badge(row(parts, 4), PLAQUE)


def settled(stake: Block, result: Result | baccarat.Result, language: Language) -> Block:
    """A stake with its outcome beside it, or under it if that is too wide."""
    lost = result.outcome in (Outcome.LOSE, Outcome.SURRENDER)
    fill = WON if result.outcome is Outcome.WIN else LOST if lost else EVEN
    outcome = badge(line(captions.outcome(result, language), 13, INK, bold=True), fill)
    return (row if stake.width + 5 + outcome.width <= BOX_WIDTH else column)([stake, outcome], 5)


def border(highlighted: bool) -> tuple[str, int]:
    return (GOLD, 2) if highlighted else (LINE, 1)


def note(text: str, max_lines: int = 2) -> Block:
    return lines(text, 12, PALE, BOX_WIDTH, max_lines=max_lines) if text else EMPTY
