"""The compiled part of the package. It takes checked arguments and contiguous arrays."""

import os
from collections.abc import Sequence
from typing import Any, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "DEFAULT_MAX_TURNS",
    "MAX_TURNS_EXPONENT",
    "VERSION",
    "Control",
    "Judging",
    "Problem",
    "Rule",
    "Universe",
    "analyze",
    "command",
    "draw",
    "draw_run",
    "encode",
    "family_size",
    "from_cells",
    "infer",
    "load",
    "memory_budget",
    "play",
    "save",
    "save_bytes",
    "solve_lists",
    "survey",
]

_Path: TypeAlias = str | os.PathLike[str]
_States: TypeAlias = NDArray[np.uint8]
_Rect: TypeAlias = tuple[int, int, int, int]
_Notes: TypeAlias = list[str]

VERSION: str
MAX_TURNS_EXPONENT: int
DEFAULT_MAX_TURNS: int

@type_check_only
class _Details(TypedDict):
    """What a file says besides the universe."""

    name: str | None
    author: str | None
    description: str | None
    k: int | None
    expected: _States | None
    includes_rule: bool

@type_check_only
class _Reading(TypedDict):
    """The keywords of `gridgame.read`."""

    rule: Rule | None
    edges: str | None
    shape: tuple[int, int] | None
    format: str | None
    pattern: str | None
    all_states: bool
    rule_folders: Sequence[_Path]

@type_check_only
class _Style(TypedDict):
    """The keywords of `World.picture`."""

    fit: int
    cell_size: int | None
    viewport: tuple[int, int, int, int] | None
    colours: dict[int, str]
    grid_lines: bool | None
    title: str | None

@final
class Control:
    """The threads (0 for all) and the memory that a call may use."""

    def __new__(cls, threads: int, max_memory: int | None) -> Control: ...
    def cancel(self) -> None:
        """End the calls in this process that were given it."""

@final
class Rule:
    """A rule and its suffix. The constructor is for pickle."""

    def __new__(cls, name: str, suffix: str, file: str | None) -> Rule: ...
    @staticmethod
    def parse(text: str, name: str, folders: Sequence[_Path], beside: _Path | None) -> Rule:
        """Read a rule string or a rule file. An error speaks of the argument `name`."""

    @staticmethod
    def from_words(words: Sequence[str], name: str) -> Rule:
        """Read the problem's nine words."""

    @property
    def states(self) -> int:
        """The number of states."""

@final
class Universe:
    """The core's type of that name. `gridgame.World` describes most of these methods."""

    @staticmethod
    def from_snapshot(bytes: bytes) -> Universe: ...
    def to_snapshot(self) -> bytes: ...
    def copy(self) -> Universe: ...
    def advance(self, turns: int, control: Control) -> None: ...
    def change(self, rule: Rule | None, edges: str | None) -> _Notes:
        """Put the cells under another rule or other edges."""

    def rule(self) -> Rule: ...
    def states(self) -> int: ...
    def edges(self) -> str: ...
    def shape(self) -> tuple[int, int] | None: ...
    def turn(self) -> int: ...
    def set_turn(self, turn: int) -> None: ...
    def has_live_background(self) -> bool: ...
    def population(self) -> int: ...
    def populations(self) -> list[int]: ...
    def bounds(self) -> tuple[int, int, int, int] | None: ...
    def get(self, x: int, y: int) -> int: ...
    def set(self, x: int, y: int, state: int) -> None: ...
    def read(self, x: int, y: int, window: _States) -> None:
        """Fill `window` with the cells from (x, y) on."""

    def write(self, x: int, y: int, cells: _States) -> None: ...
    def erase(self, x: int, y: int, width: int, height: int) -> None: ...
    def paste(self, source: Universe, rect: _Rect, place: tuple[int, int], mode: str) -> None: ...
    def transform(self, rect: _Rect, how: str, hexagons: bool) -> _Rect: ...
    def advance_part(self, rect: _Rect, is_inside: bool, turns: int, control: Control) -> _Rect: ...
    def same_cells(self, other: Universe) -> bool: ...
    def equals(self, other: Universe) -> bool: ...

@final
class Judging:
    """The judge at work. `puzzles` is a count and a seed."""

    def __new__(
        cls, parameters: str, puzzles: tuple[int, int], time_limit: float | None
    ) -> Judging: ...
    def question(self) -> tuple[tuple[object, ...], float] | None:
        """Give the next call's arguments and seconds, unless the judge is done."""

    def reply(self, kind: str, text: str) -> None:
        """Answer it with "value" and JSON, "error" and a traceback, or "late"."""

    def judgement(self) -> tuple[dict[str, Any] | None, str, str]:
        """Give any failure, the report, and the report in colour."""

def solve_lists(grid: object, k: object, rules: object) -> list[list[int]] | None:
    """Answer `grid_game`, if its arguments are plain, small and right."""

@final
class Problem:
    """A question for the SAT solver. A search ends in its count, its ending and its words."""

    @staticmethod
    def reverse(end: Universe, turns: int, margin: int | None, control: Control) -> Problem: ...
    @staticmethod
    def find(
        plane: Universe,
        size: tuple[int, int],
        motion: tuple[int, tuple[int, int]],
        symmetry: str,
        control: Control,
    ) -> Problem: ...
    def solve(
        self, wanted: tuple[int, bool, float | None], found: list[Universe], control: Control
    ) -> tuple[int, str, str]: ...
    def count(self, seconds: float | None, control: Control) -> tuple[int, str, str]: ...
    def dimacs(self, control: Control) -> bytes: ...

def play(
    cells: _States,
    rules: Sequence[Rule],
    turns: Sequence[int],
    edges: str | None,
    every: int | None,
    control: Control,
) -> None:
    """Play (grids, frames, rows, columns) in place, from the first frame of each grid."""

def from_cells(cells: _States, rule: Rule, edges: str | None) -> tuple[Universe, _Details, _Notes]:
    """Make a universe of an array."""

def load(
    path: _Path | None, content: bytes | None, reading: _Reading, takes_batch: bool
) -> list[tuple[Universe, _Details, _Notes]]:
    """Read `content` or, if there is none, the file at `path`."""

def save(universe: Universe, details: _Details, path: _Path, format: str | None) -> _Notes:
    """Write a file, and say what its format cannot hold."""

def encode(universe: Universe, details: _Details, format: str) -> tuple[bytes, _Notes]:
    """Give what `save` would write."""

def save_bytes(content: bytes, path: _Path) -> None:
    """Replace a file all at once."""

def draw(universe: Universe, style: _Style, as_svg: bool) -> bytes:
    """Give a PNG or an SVG."""

def draw_run(
    universe: Universe, style: _Style, frames: tuple[int, int | None, int], trail: str | None
) -> bytes:
    """Give a GIF. `frames` has the turns in all, the turns to a frame, and the frames a second."""

def analyze(universe: Universe, max_turns: int, control: Control) -> tuple[str, str]:
    """Give the JSON and the report."""

def family_size(family: str) -> int:
    """Count a family's rules."""

def survey(
    universe: Universe, turns: int, family: str, shard: tuple[int, int], control: Control
) -> list[str]:
    """Give the outcomes of the Ith of N shards, as arrays of JSON."""

def infer(before: Universe, after: Universe, turns: int, family: str, control: Control) -> str:
    """Give the JSON."""

def memory_budget() -> int:
    """Give the bytes that may be used by default."""

def command(args: Sequence[str]) -> int:
    """Run the command line on this process's streams and signals, and give its exit status."""
