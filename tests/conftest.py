import gc
import os

from hypothesis import settings

settings.register_profile("project", derandomize=True, database=None, deadline=None)
settings.load_profile("project")

# There is a worker on every core already, so numpy's own threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    """Spare the collector the libraries, and most of its walks through the games' caches."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 50)
