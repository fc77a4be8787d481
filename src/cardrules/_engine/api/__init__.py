"""The public functions, and the ``Table`` that they take and return.

Each checks its arguments, copies the state, changes the copy and wraps it in a new table. So a call
that raises has changed nothing.
"""
