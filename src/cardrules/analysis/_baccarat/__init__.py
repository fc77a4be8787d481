"""Exact odds for baccarat and its kin, which are public as ``baccarat.house_edges``.

``tabulation`` asks ``_baccarat/judging.py`` what every coup pays. ``by_sets`` counts the ways in
which a shoe deals each line, and ``by_paths`` does so for a wager with too many sets of cards.

A *deal* is so many cards in order, whether or not the coup needs them all, so that all deals are
equally likely. A *kind* is the cards that a wager need not tell apart.
"""
