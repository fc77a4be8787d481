"""Layout: rectangles of SVG that are put beside and under each other, and so never overlap."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple


class Block(NamedTuple):
    """Markup that stays between the origin and ``(width, height)``."""

    width: int
    height: int
    markup: str = ""

    def at(self, x: int, y: int) -> str:
        return f'<g transform="translate({x} {y})">{self.markup}</g>' if x or y else self.markup


EMPTY = Block(0, 0)


def column(blocks: Iterable[Block], gap: int = 0) -> Block:
    """The blocks from top to bottom, centred."""
    shown = [block for block in blocks if block != EMPTY]
    width = max((block.width for block in shown), default=0)
    parts, y = [], 0
    for block in shown:
        parts.append(block.at((width - block.width) // 2, y))
        y += block.height + gap
    return Block(width, max(y - gap, 0), "".join(parts))


def row(blocks: Iterable[Block], gap: int = 0, *, centred: bool = True) -> Block:
    """The blocks from left to right, centred or else aligned at the top."""
    shown = [block for block in blocks if block != EMPTY]
    height = max((block.height for block in shown), default=0)
    parts, x = [], 0
    for block in shown:
        parts.append(block.at(x, (height - block.height) // 2 if centred else 0))
        x += block.width + gap
    return Block(max(x - gap, 0), height, "".join(parts))


def wrapped(blocks: Sequence[Block], width: int, gap: int) -> Block:
    """The blocks from left to right aligned at the top, in as many rows as the width needs."""
    rows = split_into_rows(blocks, width, gap)
    return column((row(each, gap, centred=False) for each in rows), gap)


def split_into_rows(blocks: Sequence[Block], width: int, gap: int) -> list[list[Block]]:
    """The blocks in the fewest rows of this width, evened out: 4 and 3 rather than 6 and 1."""
    best = _fill_rows(blocks, width, gap, len(blocks))
    for per_row in range(ceil(len(blocks) / max(len(best), 1)), len(blocks)):
        if len(even := _fill_rows(blocks, width, gap, per_row)) == len(best):
            return even
    return best


def _fill_rows(blocks: Sequence[Block], width: int, gap: int, per_row: int) -> list[list[Block]]:
    rows: list[list[Block]] = []
    used = 0
    for block in blocks:
        used += gap + block.width
        if not rows or used > width or len(rows[-1]) == per_row:
            rows.append([])
            used = block.width
        rows[-1].append(block)
    return rows


def padded(block: Block, across: int, down: int) -> Block:
    return Block(block.width + 2 * across, block.height + 2 * down, block.at(across, down))


def min_size(block: Block, width: int = 0, height: int = 0) -> Block:
    """The block, padded on both sides and below to at least this size."""
    width, height = max(width, block.width), max(height, block.height)
    return Block(width, height, block.at((width - block.width) // 2, 0))


def shrunk_to(block: Block, width: int) -> Block:
    """The block, scaled down if it is wider than this."""
    if block.width <= width:
        return block
    scale = width / block.width
    markup = f'<g transform="scale({scale:.3f})">{block.markup}</g>'
    return Block(width, ceil(block.height * scale), markup)


def on_panel(block: Block, radius: int, fill: str, edge: str = "none", thickness: int = 1) -> Block:
    """The block on a rectangle with round corners."""
    back = (
        f'<rect width="{block.width}" height="{block.height}" rx="{radius}" '
        f'fill="{fill}" stroke="{edge}" stroke-width="{thickness}"/>'
    )
    return block._replace(markup=back + block.markup)
