"""The table: shoe, turns, bankrolls, events and views. It asks ``_judging`` for every decision.

A ``Table`` seals one ``State``, which is never changed again. Each call checks its input, copies
the state, runs the round on the copy up to the next decision, and seals that. So a call that raises
leaves nothing half done. What few callers read (events, results, boxes) is built on reading.
"""
