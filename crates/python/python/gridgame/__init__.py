"""Solve the Grid Game, and explore cellular automata, exactly and fast.

grid_game               the problem as it is posed: lists in, lists out
check                   judge your own solution of it
run                     play numpy arrays: one grid or a stack, under any rule
World, read, parse      Golly's files, the open plane, editing and pictures
analyze, survey, infer  what becomes of it, what other rules do, which rules did this
soups                   what random soups leave, by the million
reverse, find           what it was before, and patterns to order
"""

import importlib
from typing import TYPE_CHECKING

from gridgame._native import VERSION
from gridgame._puzzle import grid_game

if TYPE_CHECKING:
    from gridgame._arrays import run
    from gridgame._files import parse, read, read_all
    from gridgame._judge import Failure, Judgement, check
    from gridgame._picture import Picture
    from gridgame._sat import Search, find, reverse
    from gridgame._soups import Census, CensusObject, Occurrences, soups
    from gridgame._study import (
        Analysis,
        Emitter,
        Inference,
        Outcome,
        Tally,
        Witness,
        analyze,
        infer,
        survey,
    )
    from gridgame._world import Bounds, World

__version__: str = VERSION

__all__ = [
    "Analysis",
    "Bounds",
    "Census",
    "CensusObject",
    "Emitter",
    "Failure",
    "Inference",
    "Judgement",
    "Occurrences",
    "Outcome",
    "Picture",
    "Search",
    "Tally",
    "Witness",
    "World",
    "analyze",
    "check",
    "find",
    "grid_game",
    "infer",
    "parse",
    "read",
    "read_all",
    "reverse",
    "run",
    "soups",
    "survey",
]

# Loaded on first use, so that the command does not wait for numpy.
_MODULES = ("_judge", "_picture", "_world", "_arrays", "_files", "_study", "_sat", "_soups")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module in _MODULES if name in __all__ else ():
            contents = vars(importlib.import_module(f"{__name__}.{module}"))
            if name in contents:
                return globals().setdefault(name, contents[name])
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted([*__all__, "__version__"])
