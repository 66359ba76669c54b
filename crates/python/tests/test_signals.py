"""Ctrl-C, and the interpreter's lock. The work here never ends by itself, so nothing is timed."""

import contextlib
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import CHAOS, python, soup

import gridgame
from gridgame import World

ENDLESS = 10**100
CELLS = soup(99, 99)


@contextlib.contextmanager
def interrupted():
    """The signal comes from a Python thread, which can only run if the lock is released."""
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        yield
    timer.join()


def on_threads():
    with ThreadPoolExecutor(2) as pool:
        gridgame.run([CELLS] * 20, ENDLESS, CHAOS, executor=pool)


def from_a_silent_pipe():
    os.mkfifo("pipe")
    gridgame.read("pipe")


def stuck(grid, k, rules):
    threading.Event().wait()


@pytest.mark.parametrize(
    "work",
    [
        lambda: gridgame.grid_game(CELLS.tolist(), ENDLESS, ["dead", "alive", "alive"] * 3),
        lambda: gridgame.run(CELLS, ENDLESS, CHAOS),
        lambda: gridgame.run(soup(4000, 48, 48), 2**24, CHAOS, edges="wrap"),
        lambda: gridgame.run(CELLS, ENDLESS, "B34/S34History", every=ENDLESS // 2, edges="wrap"),
        lambda: gridgame.analyze(CELLS, CHAOS, max_turns=ENDLESS),
        lambda: gridgame.survey(CELLS, ENDLESS),
        lambda: gridgame.infer(CELLS, CELLS, ENDLESS),
        lambda: gridgame.soups("a", 10**15),
        lambda: World(CELLS, CHAOS).animate(ENDLESS),
        lambda: gridgame.check(stuck, time_limit=10**6),
        on_threads,
        from_a_silent_pipe,
    ],
)
def test_ctrl_c_ends_it(work):
    with interrupted():
        work()


def test_an_interrupted_world_stands_at_a_turn_that_it_reached():
    world = World(CELLS, CHAOS)
    with interrupted():
        world.advance(ENDLESS)
    assert 0 < world.turn < ENDLESS
    assert np.array_equal(world, gridgame.run(CELLS, world.turn, CHAOS))


def test_a_handler_that_uses_the_running_world_does_not_hang():
    world = World(CELLS, CHAOS)
    earlier = signal.signal(signal.SIGUSR1, lambda *_: world.turn)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGUSR1)).start()
    try:
        with pytest.raises(ValueError, match="signal handler"):
            world.advance(ENDLESS)
    finally:
        signal.signal(signal.SIGUSR1, earlier)


RUNNING = f"""
import os, threading, time, numpy, gridgame
world = gridgame.World(numpy.random.default_rng(1).random((99, 99)) < 0.5, {CHAOS!r})
def endless(grid, k, rules):
    while True: pass
for work in lambda: world.advance({ENDLESS}), lambda: gridgame.check(endless):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.5)
"""


def test_the_interpreter_can_end_while_other_threads_are_at_work():
    assert python(f"{RUNNING}print('done')") == "done"


def test_a_forked_child_does_not_wait_for_a_world_that_was_running():
    child = "try: world.turn\n except ValueError as error: print(error, flush=True)\n os._exit(0)"
    assert "forked" in python(f"{RUNNING}if os.fork() == 0:\n {child}\nos.wait()")
