"""Turning a run's sums into a report, which states no figure that the run cannot support."""
