"""A picture of the table, as SVG."""

from cardrules.svg._picture import draw

__all__ = ["draw"]
