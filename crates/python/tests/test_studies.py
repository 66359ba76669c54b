"""`analyze`, `survey` and `infer`."""

import dataclasses
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from support import EXAMPLE, EXAMPLE_ANSWER, GLIDER, LIFE, command_json, life, naive, soup, spelt

from gridgame import Analysis, World, analyze, infer, parse, survey

RULE_LISTS = [{count for count in range(9) if bits >> count & 1} for bits in range(512)]


def test_the_published_fate_of_the_r_pentomino():
    world = parse("b2o$2o$bo!")
    fate = analyze(world)
    assert (fate.kind, fate.settles_at, fate.population, world.turn) == ("escapes", 1103, 116, 0)
    assert {it["name"]: it["count"] for it in fate.census}["glider"] == 6
    assert str(fate).startswith("Settles at turn 1,103")
    assert analyze(world, max_turns=1000).kind == "unsettled"


def test_the_published_period_of_the_block_laying_switch_engine():
    fate = analyze(parse("6bo$4bob2o$4bobo$4bo$2bo$obo!"), max_turns=10_000)
    (puffer,) = fate.emitters
    assert (fate.kind, fate.grows, puffer["kind"]) == ("unsettled", True, "puffer")
    assert (puffer["period"], puffer["displacement"]) == (288, (-24, -24))
    assert [(it["count"], it["name"]) for it in puffer["emits"]] == [(8, "block")]


def test_an_analysis_is_made_and_unpickled_without_the_newer_fields():
    fate = analyze(parse("3o!"))
    assert (fate.heat, fate.volatility, fate.mod, fate.min_rule) == (4, 0.8, 1, "B3/S2")
    required = [it.name for it in dataclasses.fields(fate) if it.default is dataclasses.MISSING]
    assert required[-1] == "edges"
    made = Analysis(**{name: getattr(fate, name) for name in required})
    for name in set(vars(fate)) - set(required):
        del vars(fate)[name]
    assert pickle.loads(pickle.dumps(fate)) == made
    assert (made.heat, made.grows, made.emitters) == (None, False, None)


def test_a_world_under_other_edges_or_another_rule():
    assert analyze(GLIDER, LIFE, edges="open").displacement == (1, 1)
    world = World(np.pad(GLIDER, 1), "B/S")
    assert analyze(world, LIFE, edges="wrap").period == 20
    assert (world.rule, world.edges) == ("B/S", "dead")


def test_a_survey_is_a_table_of_every_rule():
    grid = soup(5, 6).tolist()
    table = pd.DataFrame(survey(grid, 3, edges="wrap"))
    assert table.rule.tolist() == [spelt(alive, alive) for alive in RULE_LISTS]
    ends = [np.sum(naive(grid, 3, alive, alive, wraps=True)) for alive in RULE_LISTS]
    assert table.population.tolist() == ends


def test_inference_finds_exactly_the_rules_that_fit():
    before = soup(3, 4).tolist()
    after = naive(before, 2, {1, 3}, {1, 3})
    fits = [spelt(it, it) for it in RULE_LISTS if naive(before, 2, it, it) == after]
    assert infer(before, after, 2).rules == fits


def test_an_array_takes_the_edges_of_the_world_beside_it():
    cells = soup(16, 16)
    before, after = World(cells, "B/S", edges="wrap"), life(cells, 1, wraps=True)
    assert LIFE in infer(before, after, family="life-like").rules
    assert "B/S" in infer(World(cells, "B3/S23:K16*,16"), np.zeros((16, 16))).rules
    refuted = infer(cells, after, family="life-like")
    assert not refuted and [cell["after"] for cell in refuted.contradiction] == [0, 1]


def test_the_keys_are_those_of_the_command_line(tmp_path):
    def as_json(result):
        return [json.loads(json.dumps(dataclasses.asdict(result)))]

    grid = json.dumps(EXAMPLE)
    (tmp_path / "after.json").write_text(json.dumps(EXAMPLE_ANSWER))
    assert as_json(analyze(parse("3o!"))) == command_json("analyze", "--json", stdin="3o!")
    assert survey(EXAMPLE, 9) == command_json("survey", "--json", "-k9", stdin=grid)
    assert as_json(infer(EXAMPLE, EXAMPLE_ANSWER)) == command_json(
        "infer", "-", "after.json", "--json", "-k1", stdin=grid
    )


@pytest.mark.parametrize(
    ("error", "says", "study"),
    [
        (TypeError, "no rule", lambda: analyze(GLIDER)),
        (ValueError, "bounded grid", lambda: survey(parse("3o!"), 1)),
        (ValueError, "two states", lambda: survey(World([[2]], "/2/3"), 1)),
        (ValueError, "life-like", lambda: survey(GLIDER, 1, family="all")),
        (ValueError, "both must be worlds", lambda: infer(parse("3o!"), [[1], [1], [1]])),
        (ValueError, r"shape \(1, 1\)", lambda: infer([[1]], World(GLIDER, "B/S:K3*,3"))),
        (ValueError, "differ in size", lambda: infer(GLIDER, EXAMPLE)),
        (ValueError, r"after\[0, 0\]\) is 2", lambda: infer([[1]], [[2]])),
    ],
)
def test_what_the_studies_refuse(error, says, study):
    with pytest.raises(error, match=says):
        study()
