"""Basic strategy: the chart that no change of one cell improves."""
