"""The census of random soups."""

from __future__ import annotations

import functools
import json
import os
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, SupportsIndex, TypedDict

from gridgame import _native
from gridgame._arguments import (
    RuleLike,
    StrPath,
    control,
    items,
    public,
    rule_of,
    shown,
    warn,
    whole,
)
from gridgame._picture import Picture
from gridgame._world import World

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST = 2**64 - 1
# As `count_parts` counts work. It makes a part about a second of Life.
CELLS_PER_SOUP = 64
SECONDS_BETWEEN_SAVES = 10


class CensusObject(TypedDict):
    """How many of one object the soups have left, and the first ten soups that did."""

    apgcode: str
    name: str | None
    count: int
    samples: list[int]


class Occurrences(TypedDict):
    """How many soups did something, and the first 10,000 of them."""

    count: int
    samples: list[int]


@public
@dataclass(frozen=True, kw_only=True, repr=False)
class Census:
    """What some soups have left. It prints as a table, and `+` merges two of different soups."""

    root: str
    rule: str
    symmetry: str
    max_turns: int
    explodes: bool | None
    """Whether soups explode under this rule, so that they were given up early."""
    ranges: list[range]
    """The numbers of the soups that were played."""
    soups: int
    """How many those are."""
    objects: int
    """How many objects they left."""
    census: list[CensusObject]
    """The commonest first. `pandas.DataFrame` takes the list as it is."""
    growing: Occurrences
    """The soups that were taken to grow for ever. Their objects are not counted."""
    unsettled: Occurrences
    """The others that had not settled by `max_turns`. Nor are theirs."""
    _counts: _native.Census = field(compare=False)

    @classmethod
    def read(cls, path: StrPath) -> Census:
        """Read a checkpoint, or what `write` or `gridgame soups --json` wrote."""
        return cls._of(_read(path))

    def write(self, path: StrPath) -> None:
        """Write it as JSON to a file, which is replaced all at once or not at all."""
        _native.save_bytes(self._counts.json(), path)

    def soup(self, number: SupportsIndex) -> World:
        """Give the soup with this number, whether or not it has been played."""
        universe = self._counts.soup(whole(number, "number", 0, MOST))
        return World._of(universe, World([[0]], self.rule, edges="open")._details())

    def picture(self) -> Picture:
        """Draw the 1,024 commonest objects, with their counts."""
        return Picture("png", self._counts.picture())

    def __add__(self, other: Census) -> Census:
        if not isinstance(other, Census):
            return NotImplemented
        both = self._counts.copy()
        both.merge(other._counts, "the censuses cannot be merged")
        return Census._of(both)

    def __repr__(self) -> str:
        return str(self._counts)

    def __reduce__(self) -> tuple[Callable[[bytes], Census], tuple[bytes]]:
        return Census._from_json, (self._counts.json(),)

    @classmethod
    def _from_json(cls, content: bytes) -> Census:
        return cls._of(_native.Census(content))

    @classmethod
    def _of(cls, counts: _native.Census) -> Census:
        record = json.loads(counts.json())
        del record["format"], record["version"]
        record["ranges"] = [range(*pair) for pair in record["ranges"]]
        return cls(**record, _counts=counts)


def soups(
    root: str,
    count: SupportsIndex,
    rule: RuleLike = "B3/S23",
    *,
    symmetry: str = "C1",
    max_turns: SupportsIndex = _native.DEFAULT_MAX_TURNS,
    shard: Sequence[SupportsIndex] = (1, 1),
    checkpoint: StrPath | None = None,
    progress: Callable[[int, int], object] | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
    executor: Executor | None = None,
) -> Census:
    """Play Catagolue's soups number 0 to `count` - 1 of a `root`, and count what they leave.

    The result does not depend on how the work is split up. If Ctrl-C or an error ends it, the
    exception's `census` has the soups so far.

    Args:
        root: Any text; each gives other soups.
        count: How many to play.
        rule: Any two-state 3x3 rule.
        symmetry: One of apgsearch's, such as "C2_4", "D8_1" or "8x32".
        max_turns: The turns after which a soup counts as unsettled.
        shard: (i, n) plays only the ith of n parts, from 1.
        checkpoint: A file that keeps the census as it grows, and from which the search goes on.
        progress: Is called now and then with the soups that are done, and those asked for.
        threads: As for `run`.
        max_memory: The same.
        executor: The same.

    >>> soups("gridgame", 3).census[0]
    {'apgcode': 'xp2_7', 'name': 'blinker', 'count': 11, 'samples': [0, 1, 2]}
    """
    for name, text in ("root", root), ("symmetry", symmetry):
        if not isinstance(text, str):
            raise TypeError(f"{name} is {shown(text)}, but must be a string")
    if not (progress is None or callable(progress)):
        raise TypeError(f"progress is {shown(progress)}, but must be a function")
    if ":" in str(rule_of(rule)):
        raise ValueError("soups are played on the open plane, but the rule names a grid")
    first, end = _numbers(whole(count, "count", 0, MOST), shard)
    plane, means = World([[0]], rule, edges="open")._universe, control(threads, max_memory)
    empty = _native.Census.empty(root, plane, symmetry, whole(max_turns, "max_turns", 0, MOST))
    counts = empty.copy()
    if checkpoint is not None:
        _resume(counts, checkpoint, first, end)
    saved = time.monotonic()

    def show(*, is_last: bool = False) -> None:
        nonlocal saved
        if checkpoint is not None and (is_last or time.monotonic() > saved + SECONDS_BETWEEN_SAVES):
            _native.save_bytes(counts.json(), checkpoint)
            saved = time.monotonic()
        if progress is not None and not is_last:
            progress(counts.played(), end - first)

    try:
        # With no soups, this only finds out whether they explode, which every part must know.
        empty.search((0, 0), means, None)
        counts.merge(empty, "the checkpoint")
        if empty.explodes():
            warn([f"soups explode under {rule_of(rule)}, so expect few objects"])
        if executor is None:
            counts.search((first, end), means, show)
        else:
            from gridgame._parallel import gather

            def keep(_: int, part: _native.Census) -> None:
                counts.merge(part, "a part")
                show()

            stretches = _stretches(counts, first, end)
            parts = [functools.partial(_part, empty, numbers) for numbers in stretches]
            gather(executor, parts, keep, threads, max_memory)
        show()
    except BaseException as error:
        vars(error)["census"] = Census._of(counts)
        raise
    finally:
        show(is_last=True)
    return Census._of(counts)


def _numbers(count: int, shard: object) -> tuple[int, int]:
    if (pair := items(shard)) is None or len(pair) != 2:
        raise TypeError(f"shard is {shown(shard)}, but must be a pair such as (2, 8)")
    of = whole(pair[1], "the number of shards", 1, 2**32 - 1)
    number = whole(pair[0], "the shard's number", 1, of)
    return count * (number - 1) // of, count * number // of


def _read(path: StrPath) -> _native.Census:
    return _native.Census(Path(path).read_bytes(), os.fspath(path))


def _resume(counts: _native.Census, path: StrPath, first: int, end: int) -> None:
    if Path(path).exists() and Path(path).stat().st_size > 0:
        counts.merge(_read(path), f"the arguments do not fit the checkpoint {os.fspath(path)}")
    if any(start < first or stop > end for start, stop in counts.ranges()):
        raise ValueError(f"the checkpoint {os.fspath(path)} has soups that are not asked for")
    # A file that cannot be written is found out before the work.
    _native.save_bytes(counts.json(), path)


def _stretches(counts: _native.Census, first: int, end: int) -> Iterator[tuple[int, int]]:
    """Cut up the soups that are yet to be played."""
    from gridgame._parallel import count_parts

    waiting = end - first - counts.played()
    size = -(-waiting // max(1, count_parts(waiting, CELLS_PER_SOUP))) or 1
    for start, stop in [*counts.ranges(), (end, end)]:
        yield from ((low, min(low + size, start)) for low in range(first, start, size))
        first = stop


def _part(
    empty: _native.Census, numbers: tuple[int, int], means: _native.Control
) -> _native.Census:
    counts = empty.copy()
    counts.search(numbers, means, None)
    return counts
