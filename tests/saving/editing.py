"""Changing a save as a careful forger would, so that the checks behind the checksum are reached."""

import json
from hashlib import sha256

import pytest

from cardrules import InvalidRecord, loads


def sealed(data: dict) -> str:
    """The data with the checksum that docs/reference/saves.md specifies."""
    body = {key: value for key, value in data.items() if key != "checksum"}
    canonical = json.dumps(body, separators=(",", ":"), sort_keys=True)
    return json.dumps({**body, "checksum": sha256(canonical.encode()).hexdigest()})


def edited(text: str, path: str, value: object) -> dict:
    """The save's data with a new value at a path like ``bets.0.amount``; ``...`` deletes it."""
    data = parent = json.loads(text)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        parent = parent[step]
    if value is ...:
        del parent[last]
    else:
        parent[last] = value
    return data


def refusal(text: object, kind: type) -> InvalidRecord:
    with pytest.raises(InvalidRecord) as caught:
        loads(text, kind)
    return caught.value
