"""Playing a round, from checking the bets to the last payment.

Each function changes the ``State`` that it is given, which is always the present call's own copy,
and emits an event for whatever a player could see. ``phases`` has the order of play.
"""
