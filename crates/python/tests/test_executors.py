"""Threads, processes and a Dask cluster give the answers of a plain call."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster
from support import CHAOS, EAST_RULE, LIFE, life, soup

from gridgame import World, run, soups, survey


@pytest.fixture(scope="module", params=["threads", *multiprocessing.get_all_start_methods()])
def executor(request):
    # The engine's own threads exist by now, and will not be there after a fork.
    run(soup(2048, 2048), 50, LIFE, threads=2)
    if request.param == "threads":
        pool = ThreadPoolExecutor(2)
    else:
        pool = ProcessPoolExecutor(2, multiprocessing.get_context(request.param))
    with pool:
        yield pool


def test_a_stack(executor):
    stack, turns = soup(37, 6, 7).astype(float), np.arange(37) % 5
    result = run(stack, turns, [LIFE] * 37, executor=executor)
    assert result.dtype == float
    assert result.tolist() == [life(grid, k) for grid, k in zip(stack, turns, strict=True)]
    frames = run(stack[0], 2, "B3/S23:T7,6", every=1, executor=executor)
    assert frames.tolist() == [life(stack[0], turn, wraps=True) for turn in range(3)]
    assert run(stack[:0], 1, LIFE, executor=executor).shape == (0, 6, 7)


def test_soups(executor, tmp_path):
    soups("a", 100, shard=(2, 5)).write(path := tmp_path / "a.json")
    assert soups("a", 100, checkpoint=path, executor=executor) == soups("a", 100)


def test_a_worker_has_threads_of_its_own(executor):
    cells = soup(2048, 2048)
    result = run(cells, 50, LIFE, threads=2, executor=executor)
    assert np.array_equal(result, run(cells, 50, LIFE, threads=1))


def test_a_rule_file_travels_with_the_work(executor):
    # The workers are in another folder.
    Path("East.rule").write_text(EAST_RULE)
    result = run([[[1, 2, 0]], [[2, 0, 0]]], 1, "East.rule:T3,1", executor=executor)
    assert result.tolist() == [[[0, 1, 2]], [[0, 2, 0]]]


def test_a_survey(executor):
    world = World(soup(8, 8), LIFE, edges="wrap")
    assert survey(world, 30, executor=executor) == survey(world, 30)


def test_a_workers_error_keeps_its_kind(executor):
    with pytest.raises(MemoryError, match="limit"):
        run(soup(2, 999, 999), 1, LIFE, max_memory=1000, executor=executor)


def test_an_error_ends_the_parts_that_are_still_running():
    class FailsLate(ThreadPoolExecutor):
        has_begun = threading.Event()

        def submit(self, part):
            if self.has_begun.is_set():
                raise OSError("the cluster is gone")
            future = super().submit(lambda: (self.has_begun.set(), part()))
            self.has_begun.wait()
            return future

    # Leaving the block waits for the first part, which would never end by itself.
    with FailsLate() as pool, pytest.raises(OSError, match="gone"):
        run(soup(2, 99, 99), 10**100, CHAOS, edges="wrap", executor=pool)


def test_an_executor_that_is_shut_down_meanwhile():
    class Closed(Executor):
        def submit(self, part):
            future = Future()
            future.cancel()
            return future

    with pytest.raises(CancelledError):
        run(soup(2, 3, 3), 1, LIFE, executor=Closed())


class Killing(Executor):
    """Has the worker that takes the fifth part killed before it has answered, once."""

    def __init__(self, executor, mark):
        self.executor, self.mark, self.parts = executor, mark, 0

    def submit(self, part):
        self.parts += 1
        mark, is_fatal = self.mark, self.parts == 5

        def work():
            result = part()
            if is_fatal and not mark.exists():
                mark.write_text(str(os.getpid()))
                os.kill(os.getpid(), signal.SIGKILL)
            return result

        return self.executor.submit(work)


@pytest.mark.parametrize(
    "job",
    [
        lambda **how: survey(soup(6, 6), 20, family="life-like", **how),
        lambda **how: run(soup(3000, 16, 16), range(3000), CHAOS, edges="wrap", **how).tolist(),
    ],
    ids=["survey", "stack"],
)
def test_a_dask_cluster_that_loses_a_worker(job, tmp_path):
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        with Client(cluster) as client:
            workers = set(client.run(os.getpid).values())
            with pytest.raises(TypeError, match="get_executor"):
                job(executor=client)
            result = job(executor=Killing(client.get_executor(), tmp_path / "killed"))
    assert len(workers) == 2 and int((tmp_path / "killed").read_text()) in workers
    assert result == job()
