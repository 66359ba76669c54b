"""Pasting, turning and advancing parts of a world."""

import numpy as np
import pytest
from support import GLIDER, LIFE, life, soup

from gridgame import Bounds, World


@pytest.mark.parametrize(
    ("mode", "combine"),
    [("or", np.bitwise_or), ("xor", np.bitwise_xor), ("and", np.bitwise_and), ("copy", None)],
)
def test_paste_modes(mode, combine):
    expected, cells = soup(9, 9), soup(3, 4, seed=2)
    worlds = [World(expected, LIFE) for _ in range(2)]
    expected[5:8, 1:5] = combine(expected[5:8, 1:5], cells) if combine else cells
    for world, pasted in zip(worlds, [cells, World(cells, LIFE)], strict=True):
        world.paste(pasted, x=1, y=5, mode=mode)
        assert world.to_array().tolist() == expected.tolist()


def test_a_world_is_pasted_from_its_bounds_however_far_apart_its_cells_are():
    world = World(GLIDER, LIFE, edges="open")
    world[-(10**15), 0] = 1
    world.paste(world, x=10, y=0)
    assert world.population == 12
    assert world[10**15 : 10**15 + 3, 10:13].tolist() == GLIDER


@pytest.mark.parametrize(
    ("how", "turn"),
    [
        ("clockwise", lambda cells: np.rot90(cells, -1)),
        ("anticlockwise", np.rot90),
        ("flip-x", np.fliplr),
        ("flip-y", np.flipud),
    ],
)
def test_transforms(how, turn):
    cells = np.array([[1, 1, 1, 1, 1], [1, 0, 0, 0, 0], [1, 1, 0, 0, 0]])
    world = World(cells, LIFE, edges="open")
    assert world.transform(how) == world.bounds
    assert world.to_array().tolist() == turn(cells).tolist()


def test_hexagons_turn_by_a_sixth():
    world = World([[1, 1, 1]], "B2/S34H", edges="open")
    world.transform("clockwise", hexagons=True)
    assert world.to_array().tolist() == np.eye(3).tolist()


def test_a_part_advances_alone():
    start = np.zeros((8, 16), np.uint8)
    start[:3, :3] = start[:3, 8:11] = GLIDER
    inside, outside = World(start, LIFE), World(start, LIFE)
    assert inside.advance_inside((0, 0, 3, 3), 4) == Bounds(0, 0, 4, 4)
    outside.advance_outside(Bounds(8, 0, 3, 3), 4)
    expected = np.hstack([life(start[:, :8], 4), start[:, 8:]]).tolist()
    assert inside.to_array().tolist() == outside.to_array().tolist() == expected
    assert inside.turn == outside.turn == 0


@pytest.mark.parametrize(
    ("edit", "error", "says"),
    [
        (lambda world: world.paste(GLIDER, x=1, y=0), ValueError, "outside the grid"),
        (lambda world: world.paste([[2]], x=0, y=0), ValueError, "2"),
        (lambda world: world.paste([[1]], x=0, y=0, mode="nor"), ValueError, "'xor'"),
        (lambda world: world.transform("left"), ValueError, "'clockwise'"),
        (lambda world: world.transform("flip-x", (0, 0)), TypeError, "width, height"),
        (lambda world: world.advance_inside((0, 0, 2, 2), -1), ValueError, "k is -1"),
    ],
)
def test_a_refused_edit_changes_nothing(edit, error, says):
    world = World(GLIDER, LIFE)
    with pytest.raises(error, match=says):
        edit(world)
    assert world.to_array().tolist() == GLIDER
