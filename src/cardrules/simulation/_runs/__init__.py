"""What the kernel and the engine share: the checked ``Betting`` or ``Job`` that goes in, and the
``Tally`` of sums that comes out. Both can be pickled, so a batch can be played in any process.
"""
