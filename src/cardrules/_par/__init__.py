"""The par sheet.

``findings`` holds what a sheet says, and ``study`` works it out. ``sections`` puts it into words
and tables once, for ``text`` and ``page`` to lay out.
"""
