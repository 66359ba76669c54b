"""Parents, and patterns to order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, SupportsIndex

from numpy.typing import ArrayLike

from gridgame import _native
from gridgame._arguments import (
    RuleLike,
    StrPath,
    control,
    coordinate,
    items,
    public,
    rule_of,
    shown,
    string,
    whole,
)
from gridgame._study import _world
from gridgame._world import World

# No search gets this far, so a higher number means the same.
MOST = 2**64 - 1


@public
@dataclass(frozen=True, kw_only=True, repr=False)
class Search:
    """What `reverse` or `find` came to. It is true if it found any, and prints what was proved."""

    worlds: list[World]
    """The results, each of which has been played forward as a check."""
    count: int
    ending: str
    """Why there are no more: "enough" were found; the grid, margin or box is "exhausted"; there is
    "none-anywhere" on the open plane; it is an "orphan", whatever surrounds it; or the time ran out
    and the rest is "unknown"."""
    _words: str = field(compare=False)

    def __bool__(self) -> bool:
        return self.count > 0

    def __repr__(self) -> str:
        return self._words


def reverse(
    end: World | ArrayLike,
    k: SupportsIndex = 1,
    rule: RuleLike | None = None,
    *,
    edges: str | None = None,
    margin: SupportsIndex | None = None,
    fewest: bool = False,
    results: SupportsIndex | None = 1,
    count: bool = False,
    time_limit: float | None = None,
    dimacs: StrPath | None = None,
    max_memory: int | None = None,
) -> Search:
    """Find a world that becomes this one, or this array under `rule` and `edges`, in `k` turns.

    If Ctrl-C or the memory limit ends it, the exception's `worlds` has the results so far.

    Args:
        end: The cells to go back from, under a two-state 3x3 rule.
        k: The turns.
        rule: As for `World`. A world has its own.
        edges: The same.
        margin: On the open plane, how far a parent may reach beyond the bounding box. By default
            `k` + 2.
        fewest: Give those with the fewest live cells, in that order. If the search ends early, the
            last one is only the best so far.
        results: The most to give, or `None` for all.
        count: Keep none, and count them all, which suits a small grid.
        time_limit: The seconds after which the ending is "unknown".
        dimacs: A file to write the problem to first, for a stronger solver.
        max_memory: As for `run`.

    >>> reverse([[1, 1], [1, 1]], 1, "B3/S23", count=True)
    There are exactly 5 parents.
    """
    if rule is None and not isinstance(end, World):
        raise TypeError("an array has no rule of its own: pass one, as in rule='B3/S23'")
    world, means = _world(end, "end", rule, edges), control(None, max_memory)
    if margin is not None and world.shape is not None:
        raise ValueError("margin has no effect on a bounded grid")
    if count and (fewest or results not in (1, None)):
        raise ValueError("count keeps no results, so fewest and results have no effect")
    turns = min(whole(k, "k", 1), MOST)
    reach = None if margin is None else min(whole(margin, "margin"), MOST)
    wanted = _wanted(results, fewest, time_limit)
    problem = _native.Problem.reverse(world._universe, turns, reach, means)
    _save(problem, dimacs, means)
    if not count:
        return _solve(problem, wanted, turns, means)
    found, ending, words = problem.count(time_limit, means)
    return Search(worlds=[], count=found, ending=ending, _words=words)


def find(
    shape: Sequence[SupportsIndex],
    period: SupportsIndex,
    rule: RuleLike = "B3/S23",
    *,
    displacement: Sequence[SupportsIndex] = (0, 0),
    symmetry: str | None = None,
    fewest: bool = False,
    results: SupportsIndex | None = 1,
    time_limit: float | None = None,
    dimacs: StrPath | None = None,
    max_memory: int | None = None,
) -> Search:
    """Find a still life, an oscillator or a spaceship of exactly this period, on the open plane.

    Its turns 0 to `period` - 1 all fit in a box whose `shape` is (rows, columns), and it moves by
    the `displacement` (dx, dy). Results that differ only in phase or place count as one.

    A `symmetry` holds about the middle of the box: "flip-x", "flip-y", "flip-both", "diagonal",
    "antidiagonal", "both-diagonals", "half-turn", "quarter-turn" or "full". The other options are
    as for `reverse`.

    >>> find((4, 4), 4, displacement=(1, 1)).worlds[0].population
    5
    >>> find((5, 5), 3)
    There is no oscillator of period 3 in a box of 5x5.
    """
    rows, columns = (whole(side, "a side", 1, 2**31) for side in _pair(shape, "shape"))
    dx, dy = (coordinate(step, "displacement") for step in _pair(displacement, "displacement"))
    turns, means = min(whole(period, "period", 1), MOST), control(None, max_memory)
    if ":" in str(rule_of(rule)):
        raise ValueError("find works on the open plane, but the rule names a grid")
    plane, wanted = World([[0]], rule, edges="open"), _wanted(results, fewest, time_limit)
    name = "none" if symmetry is None else string(symmetry, "symmetry")
    problem = _native.Problem.find(plane._universe, (columns, rows), (turns, (dx, dy)), name, means)
    _save(problem, dimacs, means)
    return _solve(problem, wanted, turns, means)


def _pair(value: object, name: str) -> list[Any]:
    if (pair := items(value)) is None or len(pair) != 2:
        raise TypeError(f"{name} is {shown(value)}, but must be a pair of integers")
    return pair


def _wanted(
    results: SupportsIndex | None, fewest: bool, time_limit: float | None
) -> tuple[int, bool, float | None]:
    if time_limit is not None and not (isinstance(time_limit, Real) and 0 < time_limit < 2**32):
        raise ValueError(f"time_limit is {shown(time_limit)}, but must be some seconds")
    most = MOST if results is None else min(whole(results, "results", 1), MOST)
    return most, bool(fewest), time_limit


def _save(problem: _native.Problem, path: StrPath | None, means: _native.Control) -> None:
    if path is not None:
        _native.save_bytes(problem.dimacs(means), path)


def _solve(
    problem: _native.Problem, wanted: tuple[int, bool, float | None], k: int, means: _native.Control
) -> Search:
    found: list[_native.Universe] = []

    def worlds() -> list[World]:
        details: _native._Details = {
            "name": None,
            "author": None,
            "description": None,
            "k": k,
            "expected": None,
            "includes_rule": False,
        }
        return [World._of(universe, details) for universe in found]

    try:
        count, ending, words = problem.solve(wanted, found, means)
    except (KeyboardInterrupt, MemoryError) as error:
        vars(error)["worlds"] = worlds()
        raise
    return Search(worlds=worlds(), count=count, ending=ending, _words=words)
