"""A Gymnasium environment for any rules. Importing this module registers ``cardrules/Table-v0``.

It plays through the public API, and observes only the agent's view, so it shows no hidden card.
The vector environment plays on the simulator's kernel, and observes the same on the same cards.
"""

from cardrules._values.extras import needs_extra

with needs_extra("gym"):
    import gymnasium

    from cardrules.gym._environment import ACTIONS, TableEnv
    from cardrules.gym._observation import Observation, Phase, SwitchObservation, WideObservation
    from cardrules.gym._vector import TableVectorEnv

__all__ = [
    "ACTIONS",
    "Observation",
    "Phase",
    "SwitchObservation",
    "TableEnv",
    "TableVectorEnv",
    "WideObservation",
]

gymnasium.register(
    "cardrules/Table-v0",
    entry_point="cardrules.gym:TableEnv",
    vector_entry_point="cardrules.gym:TableVectorEnv",
)
