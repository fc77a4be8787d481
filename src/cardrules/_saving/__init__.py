"""Tables, views and records as versioned JSON. docs/reference/saves.md specifies the format.

Whatever ``dumps`` writes, ``loads`` reads, in this release and every later one. ``codecs`` has the
present format, and each older format has a folder that is only ever read.
"""
