"""Any cells under any rule."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from gridgame import _cells, _native
from gridgame._arguments import (
    RuleLike,
    RuleText,
    StrPath,
    control,
    coordinate,
    public,
    rule_of,
    shown,
    string,
    warn,
    whole,
)
from gridgame._cells import Array, States
from gridgame._picture import FIT, Picture, ending_of, style
from gridgame._window import Bounds as Bounds
from gridgame._window import Key, Region, rectangle, shape_of, window

if TYPE_CHECKING:
    from gridgame._native import _Details

PICKLE_VERSION = 1

# Any others are a user's or a subclass's.
OWN_ATTRIBUTES = {"name", "author", "description", "k"} | {
    "_universe",
    "_includes_rule",
    "_expected",
    "_question",
}


def bare_array(cells: ArrayLike, name: str, *, takes_stack: bool = False) -> Array:
    """Like `as_array`, but refuse a world, which would lose its edges and its place unnoticed."""
    if isinstance(cells, World):
        raise TypeError(
            f"{name} is a World, which has its own `advance` and `copy`; "
            "`to_array` gives the cells alone"
        )
    return _cells.as_array(cells, name, takes_stack=takes_stack)


def from_array(
    cells: ArrayLike, name: str, rule: RuleLike, edges: str | None, *, depth: int
) -> tuple[_native.Universe, _Details]:
    given, parsed = bare_array(cells, name), rule_of(rule)
    states = _cells.as_states(given, name, [parsed.states])
    universe, details, notes = _native.from_cells(states, parsed, string(edges, "edges"))
    warn(notes, depth)
    return universe, details


@public
class World:
    """Cells, their rule and edges, and the turn that they have reached.

    `world[row, column]` is a cell's state, and `world[top:bottom, left:right]` a window of cells as
    a new array. Both can be assigned to. The numbers are coordinates, which on the open plane may
    be negative: they never count from the end.

    Args:
        cells: An array of (rows, columns). On the open plane its first cell goes to (0, 0).
        rule: A string such as "B3/S23", the problem's nine words, or the path of a rule file.
        edges: "dead", "wrap", or "open" for the endless plane. By default they are dead, unless
            the rule has one of Golly's suffixes, such as ":T40,25", in whose grid the cells are
            then centred.

    >>> glider = World([[0, 1, 0], [0, 0, 1], [1, 1, 1]], "B3/S23", edges="open")
    >>> glider.advance(4 * 10**15)
    >>> glider.population, glider.bounds.x == 10**15
    (5, True)
    """

    name: str | None
    """The name that the file gave it. Like the next three, it is written where a format can."""
    author: str | None
    """Who made it."""
    description: str | None
    """The file's comments."""
    k: int | None
    """The turns that the file asks for, as a puzzle does."""

    # An index is a coordinate, so there is no sequence to go through.
    __iter__ = None

    def __init__(self, cells: ArrayLike, rule: RuleLike, *, edges: str | None = None) -> None:
        self._set_up(*from_array(cells, "cells", rule, edges, depth=2))

    @classmethod
    def _of(cls, universe: _native.Universe, details: _Details) -> World:
        world = cls.__new__(cls)
        world._set_up(universe, details)
        return world

    def _set_up(self, universe: _native.Universe, details: _Details) -> None:
        self._universe, self._includes_rule = universe, details["includes_rule"]
        self.name, self.author = details["name"], details["author"]
        self.description, self.k = details["description"], details["k"]
        self.expected = details["expected"]

    def _details(self) -> _Details:
        """Give what is written besides the universe."""
        asked = self._question
        is_answer = asked and asked[1] == self.k and self._universe.equals(asked[0])
        return {
            "name": string(self.name, "name"),
            "author": string(self.author, "author"),
            "description": string(self.description, "description"),
            "k": None if self.k is None else whole(self.k, "k"),
            "expected": self.expected if is_answer else None,
            "includes_rule": self._includes_rule,
        }

    @property
    def expected(self) -> States | None:
        """The answer that the file gives. It is written only while the world and `k` stay."""
        return self._expected

    @expected.setter
    def expected(self, cells: ArrayLike | None) -> None:
        given = None if cells is None else _cells.as_array(cells, "expected")
        self._expected = None if given is None else _cells.as_states(given, "expected", [256])
        self._question = None if given is None else (self._universe.copy(), self.k)

    @property
    def rule(self) -> str:
        """The rule, with Golly's suffix unless the edges are dead, wrap or open.

        Another that has every cell's state can be assigned. Its suffix changes the grid.
        """
        return RuleText(self._universe.rule())

    @rule.setter
    def rule(self, rule: RuleLike) -> None:
        warn(self._universe.change(rule_of(rule), None))

    @property
    def states(self) -> int:
        """The rule's number of states, from 2 to 256."""
        return self._universe.states()

    @property
    def edges(self) -> str:
        """What lies beyond the border: "dead", "wrap", "open", "klein-bottle" and so on."""
        return self._universe.edges()

    @property
    def shape(self) -> tuple[int, int] | None:
        """The rows and columns of a bounded grid."""
        return self._universe.shape()

    @property
    def turn(self) -> int:
        """The turn that the cells have reached: Golly's generation. Assigning renumbers it."""
        return self._universe.turn()

    @turn.setter
    def turn(self, turn: int) -> None:
        self._universe.set_turn(whole(turn, "turn"))

    @property
    def population(self) -> int:
        """The number of cells that are not in state 0."""
        return self._universe.population()

    @property
    def populations(self) -> dict[int, int]:
        """The number of cells in each state but 0."""
        return dict(enumerate(self._universe.populations()[1:], 1))

    @property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle around the cells that are not in state 0, if there are any."""
        bounds = self._universe.bounds()
        return bounds and Bounds(*bounds)

    @property
    def has_live_background(self) -> bool:
        """Whether a rule with B0 has filled the open plane, so that 1 stands for a dead cell."""
        return self._universe.has_live_background()

    def advance(
        self, k: SupportsIndex = 1, *, threads: int | None = None, max_memory: int | None = None
    ) -> None:
        """Play `k` further turns. `threads` and `max_memory` are as for `run`.

        After Ctrl-C or an error, the world stands at a turn that it really reached.
        """
        self._universe.advance(whole(k, "k"), control(threads, max_memory))

    def to_array(self) -> States:
        """Copy a whole bounded grid, or else all that lies within the `bounds`."""
        return self[:, :]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a world keeps its cells as bits, so an array of them is a copy")
        return np.asarray(self.to_array(), dtype)

    @overload
    def __getitem__(self, key: tuple[SupportsIndex, SupportsIndex]) -> int: ...
    @overload
    def __getitem__(self, key: tuple[slice, SupportsIndex | slice]) -> States: ...
    @overload
    def __getitem__(self, key: tuple[SupportsIndex, slice]) -> States: ...
    def __getitem__(self, key: Key) -> int | States:
        rect = window(key, self.shape, self._frame)
        if not (shape := shape_of(key, rect)):
            return self._universe.get(rect.x, rect.y)
        states = _cells.allocate((rect.height, rect.width))
        self._universe.read(rect.x, rect.y, states)
        return states.reshape(shape)

    def __setitem__(self, key: Key, cells: ArrayLike) -> None:
        rect = window(key, self.shape, self._frame)
        shape, sides = shape_of(key, rect), (rect.height, rect.width)
        _cells.refuse_masks(cells, "cells")
        if isinstance(cells, np.generic | np.ndarray) and cells.ndim == 0:
            cells = cells.item()
        if isinstance(cells, int | float):
            if cells not in range(self.states):
                raise ValueError(
                    f"{shown(cells)} is none of the rule's states, 0 to {self.states - 1}"
                )
            if cells == 0:
                return self._universe.erase(*rect)
            if not shape:
                return self._universe.set(rect.x, rect.y, int(cells))
            states = _cells.allocate(sides)
            states.fill(int(cells))
        else:
            given = _cells.as_array(cells if len(shape) == 2 else np.atleast_2d(cells), "cells")
            if given.shape != (1, 1, *shape)[-2:]:
                found = np.shape(cells)
                raise ValueError(f"the cells have the shape {found}, but the window has {shape}")
            given = given[0] if len(shape) == 1 else given
            states = _cells.as_states(given, "cells", [self.states]).reshape(sides)
        self._universe.write(rect.x, rect.y, states)

    def paste(self, cells: World | ArrayLike, *, x: int, y: int, mode: str = "or") -> None:
        """Put down an array or another world, with its top-left cell at (x, y).

        Args:
            cells: Of a world, the whole grid or else all that lies within the `bounds`.
            mode: Under "or" a cell in state 0 changes nothing, and under "copy" it erases. "xor"
                is like "or", but erases where both have one state. "and" keeps only those cells.

        >>> world = World([[1, 1, 0]], "B3/S23")
        >>> world.paste([[1, 1]], x=1, y=0, mode="xor")
        >>> world.to_array().tolist()
        [[1, 0, 1]]
        """
        place = coordinate(x, "x"), coordinate(y, "y")
        if not isinstance(cells, World):
            states = _cells.as_states(_cells.as_array(cells, "cells"), "cells", [self.states])
            cells = World(states, "/2/256" if self.states > 2 else "B3/S23")
        self._universe.paste(cells._universe, cells._frame(), place, string(mode, "mode"))

    def transform(
        self, how: str, region: Region | None = None, *, hexagons: bool = False
    ) -> Bounds:
        """Turn or mirror cells about their middle, and give the rectangle in which they now lie.

        Args:
            how: "clockwise", "anticlockwise", "flip-x" (left and right swap) or "flip-y".
            region: (x, y, width, height). By default, the whole grid or else the `bounds`.
            hexagons: Take the cells for those of a hexagonal rule, which turn by a sixth.
        """
        rect = self._frame() if region is None else rectangle(region, "region")
        return Bounds(*self._universe.transform(rect, string(how, "how"), bool(hexagons)))

    def advance_inside(self, region: Region, k: SupportsIndex = 1) -> Bounds:
        """Play the cells of (x, y, width, height) as if they were alone. The rest and `turn` stay.

        Cells that leave the region are laid over the rest, and the result holds them too.
        """
        rect, turns = rectangle(region, "region"), whole(k, "k")
        return Bounds(*self._universe.advance_part(rect, True, turns, control(None, None)))

    def advance_outside(self, region: Region, k: SupportsIndex = 1) -> None:
        """Play the other cells as if the region were empty. It and `turn` stay as they are."""
        rect, turns = rectangle(region, "region"), whole(k, "k")
        self._universe.advance_part(rect, False, turns, control(None, None))

    def _frame(self) -> Bounds:
        if shape := self.shape:
            return Bounds(0, 0, shape[1], shape[0])
        x, y, width, height = bounds = self.bounds or Bounds(0, 0, 0, 0)
        if min(x, y) < -(2**63) or max(x + width, y + height) >= 2**63:
            raise ValueError("the pattern reaches beyond 64-bit coordinates")
        return bounds

    def write(self, path: StrPath, *, format: str | None = None) -> None:
        """Write it to a file, which is replaced all at once or not at all.

        The `format` is by default that of the name: .rle, .mc, .json, .csv, .npy and the rest, with
        or without .gz; or .png or .svg for a picture. What it cannot hold is told in a warning.
        """
        kind = (string(format, "format") or ending_of(path)).lower()
        if kind in ("png", "svg"):
            _native.save_bytes(self.picture(format=kind).data, path)
        else:
            warn(_native.save(self._universe, self._details(), path, format))

    def to_text(self, format: str = "rle") -> str:
        """Give what `write` would put into a file of this format."""
        if str(string(format, "format")).lower() == "npy":
            raise ValueError("`npy` is not text; `to_array` gives the array itself")
        content, notes = _native.encode(self._universe, self._details(), format)
        warn(notes)
        return content.decode()

    def picture(
        self,
        *,
        format: str = "png",
        fit: int = FIT,
        cell_size: int | None = None,
        viewport: tuple[int, int, int, int] | None = None,
        colours: Mapping[int, str] | None = None,
        grid_lines: bool | None = None,
    ) -> Picture:
        """Draw the present turn.

        Args:
            format: "png" or "svg".
            fit: The longest side in pixels. Where cells get less than a pixel, it is shaded.
            cell_size: The side of a cell in pixels, in place of `fit`.
            viewport: The cells to show, as (x, y, width, height). By default, all.
            colours: For any states, hex digits or a basic name, as in {0: "white", 1: "#fc3"}.
            grid_lines: Whether lines part the cells. By default they do from 8 pixels on.
        """
        if format not in ("png", "svg"):
            raise ValueError(f"format is {shown(format)}, but must be 'png' or 'svg'")
        chosen = style(fit, cell_size, viewport, colours, grid_lines, self.states, self.name)
        return Picture(format, _native.draw(self._universe, chosen, format == "svg"))

    def animate(
        self,
        k: SupportsIndex,
        *,
        every: SupportsIndex | None = None,
        fps: int = 10,
        trail: str | None = None,
        fit: int = FIT,
        cell_size: int | None = None,
        viewport: tuple[int, int, int, int] | None = None,
        colours: Mapping[int, str] | None = None,
        grid_lines: bool | None = None,
    ) -> Picture:
        """Draw the present turn and the next `k` as a looping GIF. The world stays as it is.

        Args:
            k: The turns to play. A whole period loops without a seam.
            every: The turns from frame to frame. By default, enough to keep to 251 frames.
            fps: Frames a second, from 1 to 50.
            trail: A colour in which cells that die fade away.

        The rest are as for `picture`.
        """
        chosen = style(fit, cell_size, viewport, colours, grid_lines, self.states, self.name)
        step = None if every is None else whole(every, "every", 1)
        frames = whole(k, "k"), step, whole(fps, "fps", 1, 50)
        return Picture(
            "gif", _native.draw_run(self._universe, chosen, frames, string(trail, "trail"))
        )

    def _repr_png_(self) -> bytes | None:
        try:
            return self.picture().data
        except ValueError:  # It lies too far out to be drawn.
            return None

    def __repr__(self) -> str:
        grid = f"shape {self.shape}, " if self.shape else ""
        name = f" {self.name!r}" if self.name else ""
        facts = f"turn {self.turn:,}, population {self.population:,}"
        return f"<World{name}: {self.rule}, {grid}{self.edges} edges, {facts}>"

    def copy(self) -> World:
        """Give a world of its own. That is cheap: they share the cells until one changes them."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _universe=self._universe.copy())
        twin._expected = None if self._expected is None else self._expected.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> World:
        twin = memo[id(self)] = self.copy()
        vars(twin).update(copy.deepcopy(self._other_attributes(), memo))
        return twin

    def _other_attributes(self) -> dict[str, Any]:
        return {name: it for name, it in vars(self).items() if name not in OWN_ATTRIBUTES}

    def same_cells(self, other: World) -> bool:
        """Say whether both have the same states in the same places, whatever their rules."""
        if not isinstance(other, World):
            raise TypeError(f"other is {shown(other)}, but must be a World")
        return self._universe.same_cells(other._universe)

    def __eq__(self, other: object) -> bool:
        """Compare the cells, the rule, the edges and the turn, but not what a file said of them."""
        if not isinstance(other, World):
            return NotImplemented
        return self._universe.equals(other._universe)

    def __getstate__(self) -> dict[str, Any]:
        details = self._details()
        return {
            "version": PICKLE_VERSION,
            "universe": self._universe.to_snapshot(),
            **details,
            # A pickled array may need the version of numpy that made it.
            "expected": None if self.expected is None else self.expected.tolist(),
            "writes_expected": details["expected"] is not None,
            "attributes": self._other_attributes(),
        }

    def __setstate__(self, state: Any) -> None:  # noqa: ANN401
        if state["version"] > PICKLE_VERSION:
            raise ValueError(
                f"the pickle of this world has version {state['version']}, "
                f"but this release reads only up to version {PICKLE_VERSION}"
            )
        self._set_up(_native.Universe.from_snapshot(state["universe"]), state)
        vars(self).update(state["attributes"])
        if not state["writes_expected"]:
            self._question = None
