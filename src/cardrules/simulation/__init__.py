"""Long runs of any rules, with a real shoe, several boxes, side bets and card counting.

``_harness`` cuts a run into seeded batches, which ``_kernel`` or ``_slow_path`` plays, or else
``_baccarat``. A seed gives the same report on any executor.
"""

from cardrules._values.extras import needs_extra

with needs_extra("simulation"):
    from cardrules.simulation._counts.correlation import betting_correlation
    from cardrules.simulation._counts.counting import HI_LO, Counting, Deviation
    from cardrules.simulation._counts.indices import playing_indices
    from cardrules.simulation._harness import Interrupted
    from cardrules.simulation._results.estimate import Estimate, Sessions
    from cardrules.simulation._results.report import Report
    from cardrules.simulation._runs.progression import MARTINGALE, Progression
    from cardrules.simulation._simulate import simulate

__all__ = [
    "HI_LO",
    "MARTINGALE",
    "Counting",
    "Deviation",
    "Estimate",
    "Interrupted",
    "Progression",
    "Report",
    "Sessions",
    "betting_correlation",
    "playing_indices",
    "simulate",
]
