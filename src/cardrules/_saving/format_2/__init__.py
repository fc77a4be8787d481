"""Reading format 2, which release 0.2.0 wrote.

It differs from the present format only in what its events and a view's hands leave out. ``events``
works those parts out again, for format 1 too.
"""
