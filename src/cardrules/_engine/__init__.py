"""The table: turns, bankrolls, events and views. It asks ``_judging`` for every decision.

Each folder imports only those before it: ``state``, ``round``, ``views``, ``effects``, ``api`` and
``replay``.
"""
