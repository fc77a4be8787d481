"""The state machine, and running it."""
