"""`reverse` and `find`."""

import itertools
import os
import signal
import threading
from pathlib import Path

import numpy as np
import pytest
from support import EXAMPLE, EXAMPLE_ANSWER, EXAMPLE_RULES, GLIDER, LIFE, life, naive, soup

from gridgame import World, find, reverse


def test_the_parents_of_the_example_are_those_that_enumeration_finds():
    grids = ([list(it[:4]), list(it[4:])] for it in itertools.product((0, 1), repeat=8))
    expected = [grid for grid in grids if naive(grid, 1, {3, 5}, {3, 5}) == EXAMPLE_ANSWER]
    found = reverse(EXAMPLE_ANSWER, 1, EXAMPLE_RULES, results=None)
    assert sorted(it.to_array().tolist() for it in found.worlds) == expected
    assert EXAMPLE in expected and found.ending == "exhausted"
    assert reverse(EXAMPLE_ANSWER, 1, EXAMPLE_RULES, count=True).count == len(expected)


def test_a_world_keeps_its_edges_and_the_problem_can_be_saved():
    end = life(soup(5, 6), 2, wraps=True)
    (parent,) = reverse(World(end, LIFE, edges="wrap"), 2, dimacs="back.cnf").worlds
    assert (parent.edges, parent.k, life(parent, 2, wraps=True)) == ("wrap", 2, end)
    assert "\np cnf " in Path("back.cnf").read_text()


def test_none_and_unknown_are_false_and_say_why():
    eden, late = reverse([[1]], 1, LIFE), find((20, 20), 19, time_limit=1e-9)
    assert not eden and not late and (eden.ending, late.ending) == ("exhausted", "unknown")
    assert "Garden of Eden" in repr(eden)
    assert "margin of 0" in repr(reverse([[1]], 1, LIFE, edges="open", margin=0))


def test_a_shape_is_rows_and_columns_and_a_displacement_is_x_and_y():
    (ship,) = find((5, 7), 4, displacement=(2, 0), fewest=True).worlds
    start = np.pad(ship.to_array(), 4)
    assert life(start, 4) == np.roll(start, 2, axis=1).tolist() and ship.population == 9
    assert find((3, 4), 1, symmetry="flip-both", fewest=True).worlds[0].population == 6


def test_the_memory_limit_leaves_the_results_so_far():
    with pytest.raises(MemoryError) as caught:
        reverse(np.zeros((7, 7), int), 1, "B/S", results=None, max_memory=2**19)
    assert {world.shape for world in caught.value.worlds} == {(7, 7)}


def test_ctrl_c_ends_a_search():
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        reverse(np.zeros((7, 7), int), 1, "B/S", count=True)
    timer.join()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: reverse(GLIDER), TypeError, "no rule"),
        (lambda: reverse(GLIDER, 0, LIFE), ValueError, "k is 0"),
        (lambda: reverse(GLIDER, 1, LIFE, margin=1), ValueError, "bounded"),
        (lambda: reverse(GLIDER, 1, LIFE, count=True, fewest=True), ValueError, "no effect"),
        (lambda: reverse(GLIDER, 1, "345/2/4"), ValueError, "two states"),
        (lambda: reverse(GLIDER, 10**100, LIFE), MemoryError, "memory limit"),
        (lambda: find(5, 1), TypeError, "pair"),
        (lambda: find((5, 5), 1, "B3/S23:T9,9"), ValueError, "open plane"),
        (lambda: find((5, 5), 1, symmetry="C4"), ValueError, "quarter-turn"),
        (lambda: find((5, 4), 1, symmetry="full"), ValueError, "square"),
        (lambda: find((5, 5), 1, time_limit=-1), ValueError, "seconds"),
        (lambda: find((50, 50), 2, max_memory=2**20), MemoryError, "memory limit"),
    ],
)
def test_what_is_wrong_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
