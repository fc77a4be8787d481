"""Show that the engine can be changed without losing a save.

Each change is made in a copy of the library, whose revision is raised. Every frozen file must then
open with the facts that it was written with, and every round in progress must be finished.

Run: python -m tools.plant_revisions
"""

import subprocess
import sys

from tools.plant_faults import SOURCE, environment_for, planted

CHANGES = {
    "hands are settled right to left": (
        "_engine/round/settlement.py",
        "_settle_capped_losses(state)\n    for hand in state.hands:",
        "_settle_capped_losses(state)\n    for hand in reversed(state.hands):",
    ),
    "the dealer draws to a hard 17": (
        "_judging/dealer.py",
        "facts.score.soft and rules.dealer_hits_soft_17",
        "True",
    ),
    "a soft 20 stands by itself": (
        "_judging/allowed_actions.py",
        "if facts.first_ace and facts.card_count > 1:",
        "if facts.card_count > 1 and (facts.first_ace or (facts.score.soft and "
        "facts.score.total == 20)):",
    ),
}
REPLAY = """
from collections import Counter
from cardrules import InvalidRecord, replay
from tests.saving.test_frozen import RELEASES, opened

def outcome(record):
    try:
        return replay(record) and "replayed"
    except InvalidRecord as error:
        return error.code

files = [file for release in RELEASES for file in opened(release)]
print(dict(Counter(outcome(value) for kind, value, _ in files if kind == "record")))
"""


def main() -> int:
    failures = 0
    for name, change in CHANGES.items():
        with planted(*change) as copy:
            with (copy / "cardrules/_engine/state/revision.py").open("a") as file:
                file.write("PRESENT += 1\n")
            print(name, flush=True)
            for command in (
                ["-m", "pytest", "-q", "--disable-warnings", "tests/saving/test_frozen.py"],
                ["-c", REPLAY],
            ):
                command = [sys.executable, "-W", "ignore", *command]
                ran = subprocess.run(command, cwd=SOURCE.parent, env=environment_for(copy))
                failures += bool(ran.returncode)
    return failures


if __name__ == "__main__":
    sys.exit(main())
