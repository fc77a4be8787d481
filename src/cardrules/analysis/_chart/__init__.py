"""Strategy charts: the value, its look-up, and how it is shown, written and read.

``cells`` and ``offers`` hold the only look-up, so play, pricing and the simulator always agree.
A chart that any release saved is read back with the meaning that it had.
"""

from cardrules.analysis._chart.chart import Chart

__all__ = ["Chart"]
