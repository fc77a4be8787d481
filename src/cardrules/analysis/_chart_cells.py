"""Where charts pickled by 0.1.0 look for their cells."""

from cardrules.analysis._chart.cells import Cell, Row

__all__ = ["Cell", "Row"]
