"""Pictures, as notebooks show them."""

from __future__ import annotations

import base64
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gridgame import _native
from gridgame._arguments import StrPath, public, shown, string, whole
from gridgame._window import rectangle

if TYPE_CHECKING:
    from gridgame._native import _Style

# The longest side of a picture in pixels, unless told otherwise.
FIT = 480


@public
@dataclass(frozen=True)
class Picture:
    """A still picture or an animation. As a cell's last value in a notebook, it shows itself."""

    format: str
    """One of "png", "svg" and "gif"."""
    data: bytes = field(repr=False)
    """The content of its file."""

    def write(self, path: StrPath) -> None:
        """Write it to a file, which is replaced all at once or not at all."""
        if (ending := ending_of(path)) in {"png", "svg", "gif"} - {self.format}:
            raise ValueError(f"the picture is a {self.format}, but the name ends in .{ending}")
        _native.save_bytes(self.data, path)

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == "svg" else None

    def _repr_html_(self) -> str | None:
        # Not every notebook shows the type `image/gif`.
        if self.format != "gif":
            return None
        source = f"data:image/gif;base64,{base64.b64encode(self.data).decode()}"
        return f'<img src="{source}" alt="An animation of the run">'


def ending_of(path: StrPath) -> str:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path is {shown(path)}, but must be a string or a Path")
    return os.path.splitext(path)[1][1:].lower()


def style(
    fit: int,
    cell_size: int | None,
    viewport: tuple[int, int, int, int] | None,
    colours: Mapping[int, str] | None,
    grid_lines: bool | None,
    states: int,
    title: str | None,
) -> _Style:
    if viewport is not None:
        viewport = rectangle(viewport, "viewport", 1)
    if not isinstance(colours, Mapping | None):
        raise TypeError(f"colours is {shown(colours)}, but must be a dict such as {{1: 'red'}}")
    chosen = [(state, string(it, f"colours[{state!r}]")) for state, it in (colours or {}).items()]
    return {
        "fit": whole(fit, "fit", 2, 2**31),
        "cell_size": None if cell_size is None else whole(cell_size, "cell_size", 1, 2**31),
        "viewport": viewport,
        "colours": {whole(state, "a state in colours", 0, states - 1): it for state, it in chosen},
        "grid_lines": None if grid_lines is None else bool(grid_lines),
        "title": string(title, "name"),
    }
