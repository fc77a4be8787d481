"""The referee: a second dealer, who works out what a round should be from the rules alone.

Nothing here uses the engine's judgement. A check that asked the engine would prove nothing.
"""
