"""What each player may know of a table.

Nothing here changes a state, and no view refers to anything that its player may not see.
"""
