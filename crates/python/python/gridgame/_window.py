"""The cells that `world[rows, columns]` means."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, SupportsIndex, TypeAlias

from gridgame._arguments import coordinate, items, public, shown, whole

Key: TypeAlias = tuple[SupportsIndex | slice, SupportsIndex | slice]
Region: TypeAlias = tuple[int, int, int, int]


@public
class Bounds(NamedTuple):
    """A rectangle of cells, from its top-left one. x runs right, and y down."""

    x: int
    y: int
    width: int
    height: int


def rectangle(given: Region, name: str, least_side: int = 0) -> Bounds:
    if len(sides := items(given) or []) != 4:
        raise TypeError(f"{name} is {shown(given)}, but must be (x, y, width, height)")
    x, y = (coordinate(it, f"a coordinate of the {name}") for it in sides[:2])
    width, height = (whole(it, f"a side of the {name}", least_side, 2**63) for it in sides[2:])
    return Bounds(x, y, width, height)


def window(key: Key, shape: tuple[int, int] | None, extent: Callable[[], Bounds]) -> Bounds:
    """Find the rectangle, which must lie within any `shape`. Its open ends are the `extent`'s."""
    if not isinstance(key, tuple) or len(key) != 2:
        raise TypeError(f"a world takes [row, column] or two slices, not {shown(key)}")
    is_open = any(isinstance(it, slice) and None in (it.start, it.stop) for it in key)
    frame = extent() if is_open else Bounds(0, 0, 0, 0)
    rows = _span(key[0], "row", frame.y, frame.height, shape and shape[0])
    columns = _span(key[1], "column", frame.x, frame.width, shape and shape[1])
    return Bounds(columns[0], rows[0], columns[1] - columns[0], rows[1] - rows[0])


def shape_of(key: Key, rect: Bounds) -> tuple[int, ...]:
    """As in numpy, a single row or column loses its axis."""
    sides = zip((rect.height, rect.width), key, strict=True)
    return tuple(side for side, part in sides if isinstance(part, slice))


def _span(
    part: SupportsIndex | slice, axis: str, first: int, length: int, side: int | None
) -> tuple[int, int]:
    if not isinstance(part, slice):
        start = coordinate(part, f"the {axis}")
        stop = start + 1
    elif part.step not in (None, 1):
        raise ValueError(f"a window takes every {axis}, so its slices have no step")
    else:
        start = coordinate(first if part.start is None else part.start, f"the first {axis}")
        stop = coordinate(first + length if part.stop is None else part.stop, f"the last {axis}")
    if side is not None and not (0 <= start <= side and 0 <= stop <= side):
        asked = f"{start}:{stop}" if isinstance(part, slice) else start
        raise ValueError(
            f"{axis} {asked} lies outside the grid's {side} {axis}s"
            + "; a negative number is a coordinate, and does not count from the end"
            * (min(start, stop) < 0)
        )
    return start, max(start, stop)
