"""A Gymnasium environment for any rules. Importing this module registers ``cardrules/Table-v0``.

It plays through the public API, and observes only the agent's view, so it shows no hidden card.
"""

from cardrules._values.extras import needs_extra

with needs_extra("gym"):
    import gymnasium

    from cardrules.gym._environment import ACTIONS, TableEnv
    from cardrules.gym._observation import Observation, Phase, SwitchObservation, WideObservation

__all__ = ["ACTIONS", "Observation", "Phase", "SwitchObservation", "TableEnv", "WideObservation"]

gymnasium.register("cardrules/Table-v0", entry_point="cardrules.gym:TableEnv")
