"""What plays a vector environment's tables: the kernel if it can, or else single environments."""

import logging
from collections.abc import Mapping
from copy import copy
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardrules import TableRules
from cardrules.gym._environment import TableEnv
from cardrules.gym._observation import observation_type, unseen_space

Flags: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[np.int64]


class Tables(Protocol):
    """Each array has a row for each table, and changes in place."""

    seen: NDArray[Any]
    """Records with the observation's fields."""
    unseen: Numbers
    masks: NDArray[np.int8]
    rewards: NDArray[np.float64]
    """The result of a round that is over."""

    def reset(self, which: Flags, seeds: Mapping[int, int]) -> None:
        """Deal at these tables, from a new shoe where there is a seed."""

    def advance(self, actions: Numbers, deals: Flags) -> None:
        """Take an action at each table, except those at which a new round is to be dealt."""


def open_tables(single: TableEnv, rules: TableRules, count: int) -> tuple[Tables, str | None]:
    """Tables like this one, which has not dealt, and the reason if the engine plays them."""
    if single.render_mode is not None:
        return EngineTables(single, rules, count), "the kernel cannot render a table"
    try:
        from cardrules.simulation._agent.tables import KernelTables, TooLargeForKernel
    except ImportError as error:
        reason = f"{error.name or 'numba'} cannot be imported: install the 'gym' extra"
    else:
        try:
            return KernelTables(rules, count, len(single.actions)), None
        except TooLargeForKernel as error:
            reason = str(error)
    logging.getLogger("cardrules.gym").warning("The slow engine plays the tables, as %s.", reason)
    return EngineTables(single, rules, count), reason


class EngineTables:
    def __init__(self, single: TableEnv, rules: TableRules, count: int) -> None:
        self.envs = [copy(single) for _ in range(count)]
        self.seen = np.zeros(count, [(name, np.int64) for name in observation_type(rules)._fields])
        self.unseen = np.zeros(
            (count, len(unseen_space(rules)) if rules.penetration else 0), np.int64
        )
        self.masks = np.zeros((count, len(single.actions)), np.int8)
        self.rewards = np.zeros(count)

    def reset(self, which: Flags, seeds: Mapping[int, int]) -> None:
        for at in np.flatnonzero(which).tolist():
            self._note(at, *self.envs[at].reset(seed=seeds.get(at)))

    def advance(self, actions: Numbers, deals: Flags) -> None:
        for at in np.flatnonzero(~deals).tolist():
            seen, self.rewards[at], _, _, info = self.envs[at].step(actions[at])
            self._note(at, seen, info)
        self.reset(deals, {})

    def _note(self, at: int, seen: Any, info: dict[str, Any]) -> None:
        self.seen[at], self.unseen[at] = seen if self.unseen.size else (seen, 0)
        self.masks[at] = info["action_mask"]
