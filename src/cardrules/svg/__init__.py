"""A picture of the table, as SVG. It is drawn from a view, so it cannot show a hidden card."""

from cardrules.svg._picture import draw

__all__ = ["draw"]
