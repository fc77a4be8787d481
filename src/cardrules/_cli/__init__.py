"""The ``cardrules`` command. It is built on the public API, and decides no rule itself.

``analysis`` and ``simulation`` are imported inside the functions that use them, so that the other
commands start quickly and work without those extras.
"""

from cardrules._values.extras import needs_extra

with needs_extra("cli"):
    import click  # noqa: F401
    import filelock  # noqa: F401
    import rich  # noqa: F401
