"""Strategy charts: the value, its look-up, and how it is shown, written and read."""

from cardrules.analysis._chart.chart import Chart

__all__ = ["Chart"]  # Charts pickled by 0.1.0 look for it here.
