import gc
import os
from collections import defaultdict
from itertools import count

import pytest
from hypothesis import settings

settings.register_profile("project", derandomize=True, database=None, deadline=None)
settings.load_profile("project")

# There is a worker on every core already, so numpy's own threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run slow tests, and every case")


def pytest_collection_modifyitems(config, items):
    """Keep the usual run quick."""
    if config.getoption("--thorough"):
        return
    cases, quick, others = defaultdict(count), [], []
    for item in items:
        sampled = item.get_closest_marker("sampled")
        passed_over = sampled and next(cases[item.function]) % sampled.args[0]
        (others if passed_over or item.get_closest_marker("slow") else quick).append(item)
    items[:] = quick
    config.hook.pytest_deselected(items=others)


def pytest_collection_finish():
    """Spare the collector the libraries, and most of its walks through the games' caches."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 50)


@pytest.fixture(autouse=True, scope="module")
def _spare_the_collector():
    """A full collection, which Hypothesis makes in each new thread, would walk every cache."""
    yield
    gc.collect(1)
    gc.freeze()
