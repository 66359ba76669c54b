"""The command, the manual and the notebook."""

import doctest
import importlib.metadata
import inspect
import json
import re
import signal
import subprocess

import nbclient
import nbformat
import pytest
from support import COMMAND, EXAMPLE_ANSWER, ROOT, command_json, python

import gridgame


def test_the_command_answers_the_published_example():
    assert command_json("run", ROOT / "fixtures/example-one-turn.json") == [EXAMPLE_ANSWER]
    refused = subprocess.run([COMMAND, "run", b"\xff.rle"], capture_output=True)
    assert refused.returncode == 3 and refused.stderr.startswith(b"error: cannot read")


def test_ctrl_c_ends_the_command_without_a_traceback():
    flags = "--random 0.5 --seed 1 --size 99x99 -r B34/S34 -k 1e100 --every 1 --to summary"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([COMMAND, "run", *flags.split()], **pipes) as process:
        assert json.loads(process.stdout.readline())["generation"] == 0
        process.send_signal(signal.SIGINT)
        _, stderr = process.communicate()
    assert process.returncode == 130 and "Traceback" not in stderr


def test_numpy_is_the_only_dependency_and_waits_until_it_is_needed():
    assert [re.match(r"\w+", it)[0] for it in importlib.metadata.requires("gridgame")] == ["numpy"]
    assert gridgame.__version__ == importlib.metadata.version("gridgame")
    code = "import sys, gridgame; gridgame.grid_game([[1]], 1, ['dead'] * 9); gridgame.check"
    assert python(f"{code}; print('numpy' in sys.modules)") == "False"


def public_objects():
    for thing in (getattr(gridgame, name) for name in gridgame.__all__):
        yield thing
        members = vars(thing).items() if inspect.isclass(thing) else ()
        kinds = property, type(public_objects)
        yield from (it for name, it in members if name[0] != "_" and isinstance(it, kinds))


def run_examples(text, name):
    example = doctest.DocTestParser().get_doctest(text, vars(gridgame).copy(), name, name, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, attempted = doctest.DocTestRunner(optionflags=flags).run(example)
    assert failed == 0
    return attempted


def test_everything_has_a_docstring_whose_examples_are_right():
    texts = {thing: thing.__doc__ for thing in public_objects()}
    assert [thing for thing, text in texts.items() if not text] == []
    assert sum(run_examples(text, str(thing)) for thing, text in texts.items()) > 9


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/search.md", "crates/python/README.md"]
)
def test_the_manual_shows_what_python_prints(page):
    blocks = re.findall(r"^```pycon\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)
    assert run_examples("\n".join(blocks), page) > 0


def test_the_notebook_shows_pictures_an_animation_and_a_mistake(tmp_path):
    notebook = nbformat.read(ROOT / "docs/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    shown = [it.get("data", {}) for cell in notebook.cells for it in cell.get("outputs", [])]
    assert any("image/png" in data for data in shown)
    assert any("data:image/gif" in data.get("text/html", "") for data in shown)
    assert any("updating in place" in data.get("text/plain", "") for data in shown)
