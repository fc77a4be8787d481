"""Long runs of baccarat and its kin, which are public as ``baccarat.simulate``.

Only the coup is played here. The shoe, the count, the bets and the report are the simulator's own.
"""
