"""The studies. Their results have the keys of the command line's JSON."""

from __future__ import annotations

import functools
import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, SupportsIndex, TypedDict

from numpy.typing import ArrayLike

from gridgame import _native
from gridgame._arguments import RuleLike, control, public, rule_of, string, warn, whole
from gridgame._cells import as_array
from gridgame._world import World, from_array

if TYPE_CHECKING:
    from concurrent.futures import Executor

# For cells whose own rule plays no part.
ANY_RULE = "B3/S23"


class Tally(TypedDict):
    """How many objects of one kind are left."""

    apgcode: str
    name: str | None
    kind: str
    count: int


class Emitter(TypedDict):
    """A gun, a puffer or a rake, with the objects that it emits in one period."""

    kind: str
    period: int
    displacement: tuple[int, int]
    speed: str | None
    emits: list[Tally]


class Outcome(TypedDict):
    """What one rule of a `survey` makes of the start."""

    rule: str
    population: int
    kind: str
    settles_at: int | None
    period: int | None
    activity: float


class Witness(TypedDict):
    """A cell with its live neighbours, and its state before and after a turn."""

    x: int
    y: int
    neighbours: int
    before: int
    after: int


@public
@dataclass(frozen=True, kw_only=True, repr=False)
class Analysis:
    """What becomes of a run. It prints as a short report."""

    kind: str
    """One of "dies", "still", "oscillator", "spaceship", "escapes" and "unsettled"."""
    settles_at: int | None
    """The first turn whose state comes back, or from which debris and ships go their own ways."""
    period: int | None
    """The least period. If ships escape, that of the debris."""
    displacement: tuple[int, int] | None
    """How far it moves in one period, as (dx, dy)."""
    speed: str | None
    """Words such as "c/4 diagonal"."""
    population: int
    """The live cells when it settles, or else at the limit."""
    population_range: tuple[int, int] | None
    """The fewest and the most once it has settled."""
    apgcode: str | None
    """The code of a pattern that repeats as a whole on the open plane."""
    name: str | None
    """The everyday name that goes with the code."""
    census: list[Tally]
    """The objects left on the open plane, the commonest first: apgcode, name, kind and count."""
    rule: str
    edges: str
    heat: float | None = None
    """The mean number of cells that change in a turn, for what repeats as a whole."""
    volatility: float | None = None
    """Of the cells that ever live in a still life or an oscillator, the share that change."""
    strict_volatility: float | None = None
    """Of the same cells, the share whose own period is the whole one."""
    mod: int | None = None
    """The turns after which it is back in shape on the open plane, perhaps rotated or reflected."""
    min_rule: str | None = None
    """The least rule of the same family under which every turn of a settled run is the same."""
    max_rule: str | None = None
    """The greatest such rule."""
    grows: bool = False
    """Whether an unsettled run is proved to grow for ever, at a steady rate."""
    emitters: list[Emitter] | None = None
    """The guns, puffers and rakes of a run that grows. It is empty for a wickstretcher."""

    def __repr__(self) -> str:
        # As a field, it would be a column in a table of analyses.
        return str(vars(self).get("_report", vars(self)))


@public
@dataclass(frozen=True, kw_only=True)
class Inference:
    """The rules that lead from one grid to another. It is true if there are any."""

    count: int
    rules: list[str] = field(repr=False)
    family: str
    birth: list[str] | None
    """What a dead cell with 0 to 8 live neighbours becomes: "alive", "dead", or "free" if the rules
    that fit differ on it."""
    survival: list[str] | None
    """The same for a live cell."""
    contradiction: list[Witness] | None
    """If no rule fits a single turn: two cells that all rules treat alike, but that end unlike."""

    def __bool__(self) -> bool:
        return self.count > 0


def analyze(
    start: World | ArrayLike,
    rule: RuleLike | None = None,
    *,
    edges: str | None = None,
    max_turns: int = _native.DEFAULT_MAX_TURNS,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Analysis:
    """Find out what becomes of a world, or of an array under `rule` and `edges`.

    The answer is proved by comparing cells. Unless it has settled and repeated once within
    `max_turns`, it is "unsettled". Turns count from the world's present one. `threads` and
    `max_memory` are as for `run`.

    >>> analyze([[0, 1, 0], [0, 0, 1], [1, 1, 1]], "B3/S23", edges="open").speed
    'c/4 diagonal'
    """
    if rule is None and not isinstance(start, World):
        raise TypeError("an array has no rule of its own: pass one, as in rule='B3/S23'")
    universe = _world(start, "start", rule, edges)._universe
    # No search gets this far, so a higher limit means the same.
    limit = min(whole(max_turns, "max_turns"), 2**64 - 1)
    text, report = _native.analyze(universe, limit, control(threads, max_memory))
    record = json.loads(text)
    for pair in "displacement", "population_range":
        record[pair] = record[pair] and tuple(record[pair])
    for emitter in record["emitters"] or []:
        emitter["displacement"] = tuple(emitter["displacement"])
    analysis = Analysis(**record)
    vars(analysis)["_report"] = report
    return analysis


def survey(
    start: World | ArrayLike,
    k: SupportsIndex,
    *,
    edges: str | None = None,
    family: str = "game",
    threads: int | None = None,
    max_memory: int | None = None,
    executor: Executor | None = None,
) -> list[Outcome]:
    """Play one bounded grid for `k` turns under every rule of a family.

    The `family` is "game" for the 512 rule lists, or "life-like" for all 262,144 Life-like rules.
    The other options are as for `run`.

    Each rule gives a dict, so that `pandas.DataFrame` takes the list as it is: its `rule`; the
    final `population`; `kind`, `settles_at` and `period`, as `analyze` has them; and the
    `activity`, which is the share of cells that one more turn would change.

    >>> survey([[0, 1, 1, 0], [1, 1, 0, 0]], 100)[40]  # doctest: +ELLIPSIS
    {'rule': 'B35/S35', 'population': 4, 'kind': 'oscillator', 'settles_at': 0, 'period': 2, ...}
    """
    world, turns = _world(start, "start", None, edges), whole(k, "k")
    outcomes: list[Outcome] = []

    def keep(_: int, texts: list[str]) -> None:
        for text in texts:
            outcomes.extend(json.loads(text))

    if executor is None:
        keep(0, _survey_part(world, turns, family, (1, 1), control(threads, max_memory)))
        return outcomes

    from gridgame._parallel import count_parts, gather

    rows, columns = world.shape or (0, 0)
    count = count_parts(_native.family_size(family), rows * columns)
    # Without any attributes of the user's, which might not be fit to pickle.
    bare = World._of(world._universe.copy(), world._details())
    part = functools.partial(_survey_part, bare, turns, family)
    parts = [functools.partial(part, (number + 1, count)) for number in range(count)]
    gather(executor, parts, keep, threads, max_memory)
    return outcomes


def _survey_part(
    world: World, turns: int, family: str, shard: tuple[int, int], means: _native.Control
) -> list[str]:
    return _native.survey(world._universe, turns, family, shard, means)


def infer(
    before: World | ArrayLike,
    after: World | ArrayLike,
    k: SupportsIndex = 1,
    *,
    edges: str | None = None,
    family: str = "game",
    threads: int | None = None,
    max_memory: int | None = None,
) -> Inference:
    """Find every rule of the family under which `before` becomes `after` in `k` turns.

    The options are as for `survey`. On the open plane the cells must match in place as well as in
    shape.

    >>> found = infer([[0, 1, 1, 0], [1, 1, 0, 0]], [[1, 1, 0, 0], [0, 1, 1, 0]])
    >>> found.count, found.birth[:4]
    (64, ['free', 'dead', 'dead', 'alive'])
    """
    if isinstance(before, World) and not isinstance(after, World):
        first = _world(before, "before", None, edges)
        last = _beside(first, after, "after")
    elif isinstance(after, World) and not isinstance(before, World):
        last = _world(after, "after", None, edges)
        first = _beside(last, before, "before")
    else:
        first, last = _world(before, "before", None, edges), _world(after, "after", None, edges)
    turns, means = whole(k, "k"), control(threads, max_memory)
    record = json.loads(_native.infer(first._universe, last._universe, turns, family, means))
    return Inference(**record)


def _beside(world: World, cells: ArrayLike, name: str) -> World:
    """An array does not say what edges it came from, so it gets those of the world."""
    if world.shape is None:
        raise ValueError("on the open plane the place counts too, so both must be worlds")
    if (shape := as_array(cells, name).shape) != world.shape:
        raise ValueError(f"{name} has the shape {shape}, but the world has {world.shape}")
    return _world(cells, name, world.rule, world.edges)


def _world(start: World | ArrayLike, name: str, rule: RuleLike | None, edges: str | None) -> World:
    if not isinstance(start, World):
        parts = from_array(start, name, ANY_RULE if rule is None else rule, edges, depth=3)
        return World._of(*parts)
    if rule is None and edges is None:
        return start
    world, parsed = start.copy(), None if rule is None else rule_of(rule)
    other_edges = None if edges == world.edges else string(edges, "edges")
    warn(world._universe.change(parsed, other_edges), depth=2)
    return world
