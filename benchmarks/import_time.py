"""What `import cardrules` costs on top of `import attrs`, with bytecode cached."""

import os
import subprocess
import sys
import tempfile

PROGRAM = """
import time, attrs
start = time.process_time()
import cardrules
print(time.process_time() - start)
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        command = [sys.executable, "-c", PROGRAM]
        times = sorted(float(subprocess.check_output(command, env=environment)) for _ in range(21))
    best, median = times[0] * 1000, times[len(times) // 2] * 1000
    print(f"import cardrules after attrs: best {best:.1f} ms, median {median:.1f} ms, of 21")
