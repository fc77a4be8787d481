"""Reading format 1, which release 0.1.0 wrote.

Its tables hold only the calls of the last round and a summary. ``judging`` and ``round`` are that
release's rules, kept to turn those calls into the facts that they led to then. Never correct them,
and never teach them a rule: they are what lets the engine be corrected.
"""
