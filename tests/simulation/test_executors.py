"""A seed gives one report, whoever plays the batches, and a run can be stopped."""

import multiprocessing
import pickle
import signal
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import pytest
from attrs import evolve
from distributed import Client, LocalCluster

from cardrules import View
from cardrules.presets import SNACKJACK
from cardrules.simulation import HI_LO, Interrupted, _harness, simulate

RULES = evolve(SNACKJACK, decks=6, penetration="1/2", natural_pays="6:5")
run = partial(simulate, RULES, rounds=205_000, seed="one seed", counting=evolve(HI_LO, ramp={9: 2}))


@pytest.fixture(autouse=True)
def small_batches(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(_harness, "KERNEL_BATCH", 10_000)
    monkeypatch.setattr(_harness, "ENGINE_BATCH", 50)
    monkeypatch.setattr(_harness, "_MAX_PENDING", 8)


def first_legal(view: View) -> object:
    return view.legal_actions[0]


def test_seeds_and_batches_differ() -> None:
    assert run() == run()
    assert run(seed="another").main != run().main
    assert run(rounds=20_000).main.net != 2 * run(rounds=10_000).main.net


def test_threads() -> None:
    with ThreadPoolExecutor(3) as threads:
        assert run(executor=threads) == run()
        on_engine = partial(run, rounds=220, strategy=first_legal)
        assert on_engine(executor=threads) == on_engine()


def test_a_process_pool() -> None:
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        assert run(executor=pool) == run()


@contextmanager
def dask_cluster(**options: object) -> Iterator[tuple[LocalCluster, Client]]:
    options |= {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}
    with LocalCluster(threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        yield cluster, client


def test_stopping_a_run_on_dask_spares_an_equal_run() -> None:
    def press_ctrl_c(rounds_played: int) -> None:
        raise KeyboardInterrupt

    with dask_cluster(n_workers=1, processes=False, protocol="tcp://") as (_, client):
        on_dask = partial(run, rounds=400, strategy=first_legal, executor=client.get_executor())

        def stop_a_twin(rounds_played: int) -> None:
            if rounds_played == 50:
                with pytest.raises(Interrupted):
                    on_dask(progress=press_ctrl_c)

        assert on_dask(progress=stop_a_twin) == on_dask() == on_dask(executor=None)


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker() -> None:
    with dask_cluster(n_workers=2) as (cluster, client):
        killed = []

        def kill_a_worker(rounds_played: int) -> None:
            if not killed:
                busy = {at: len(tasks) for at, tasks in client.processing().items()}
                nanny = max(cluster.workers.values(), key=lambda n: busy[n.worker_address])
                nanny.process.process._process.kill()
                killed.append(nanny.worker_address)

        report = run(executor=client.get_executor(), progress=kill_a_worker)
        assert killed[0] not in client.nthreads()
    assert report == run()


def test_progress_follows_the_batches() -> None:
    played: list[int] = []
    run(rounds=25_000, progress=played.append)
    assert played == [10_000, 20_000, 25_000]


def test_ctrl_c_reports_what_was_played_and_cancels_the_rest() -> None:
    futures: list[Future[object]] = []

    class TwoBatchesOnly:
        def submit(self, play: object, *arguments: object) -> Future[object]:
            futures.append(Future())
            if len(futures) <= 2:
                futures[-1].set_result(play(*arguments))
            return futures[-1]

    def press_ctrl_c(rounds_played: int) -> None:
        if rounds_played == 20_000:
            signal.default_int_handler(signal.SIGINT, None)

    with pytest.raises(Interrupted) as stop:
        run(rounds=10**15, executor=TwoBatchesOnly(), progress=press_ctrl_c)
    assert stop.value.report == run(rounds=20_000)
    assert [future.cancelled() for future in futures] == [False] * 2 + [True] * 7
    assert pickle.loads(pickle.dumps(stop.value)).report == stop.value.report


def test_ctrl_c_before_the_first_batch_ends() -> None:
    def interrupted(view: View) -> object:
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stop:
        run(strategy=interrupted)
    assert stop.value.report is None
