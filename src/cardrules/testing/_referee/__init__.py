"""A second reading of the rules."""
