"""The invariants, which check two tables that are one call apart.

Each is a function that is named for what must hold, and yields a message for each fault. They read
the tables through the public API, and take the right answers from the referee.
"""
