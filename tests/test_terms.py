"""The words and numbers of `hgrdsl.terms`."""

import re
import subprocess
import sys
from fractions import Fraction
from typing import get_args

import numpy as np
import pytest
import sympy
from helpers import EMPTY, ROOT

import hgrdsl
from hgrdsl import terms
from hgrdsl.runtime.ir.problem import CONSTRUCTION_PREFIX
from hgrdsl.runtime.primitives.registry import BUILT_IN, signatures_of

x = terms.unknown("x")


@pytest.mark.parametrize(
    ("number", "exact"),
    [
        *((kind(0.1), "0.1") for kind in (np.float16, np.float32, np.float64, sympy.Float)),
        (np.longdouble("0.1"), "0.1"),
        (np.uint8(200), "200"),
        (sympy.Integer(3), "3"),
        (sympy.Rational(1, 3), "1/3"),
        (1 + 2 * sympy.sqrt(3), "1 + 2*sqrt(3)"),
        (sympy.pi**2 / 4, "pi^2/4"),
        (3 / sympy.pi, "3/pi"),
    ],
)
def test_numbers_of_numpy_and_sympy(number, exact):
    expected = hgrdsl.solve(hgrdsl.make_problem(f"x = {exact}", find=x), EMPTY).exact
    for given in (x == number, number * x == number * (0 * x + number), number - x == 0):
        assert hgrdsl.solve(hgrdsl.make_problem([given], find=x), EMPTY).exact == expected


@pytest.mark.parametrize(
    "number",
    [np.float32("nan"), np.True_, np.ones(2), 1j, sympy.oo, sympy.nan, sympy.I, sympy.sin(1), True],
)
def test_other_values_are_refused(number):
    with pytest.raises(hgrdsl.ArgumentError):
        x + number


def test_positions_keep_their_digits():
    positions = {"A": np.array([0.1, 2], np.float32), "B": (sympy.sqrt(4), Fraction(1, 2))}
    problem = hgrdsl.make_problem("segment(A, B)", positions=positions)
    assert problem.positions == {"A": (0.1, 2), "B": (2, 0.5)}


def test_a_star_import_has_every_word_and_shadows_nothing(pool):
    names = {}
    exec("from hgrdsl.terms import *", names)
    definitions = {name for name in pool.definitions if not name.startswith(CONSTRUCTION_PREFIX)}
    words = {*BUILT_IN, *definitions, "let", "whole"} - {"abs", "x", "y"}
    assert names.keys() - {"__builtins__"} == words | {"Term", "pi", "unknown"}
    assert all(repr(names[word]("A")) == f"{word}(A)" for word in words)
    assert repr(abs(sum([x, x]))) == "abs(0 + x + x)"


def test_the_signatures_have_the_right_lengths(pool):
    for word, annotation in terms.__annotations__.items():
        if get_args(annotation) and word not in ("let", "whole"):
            sorts = [s.sorts for s in signatures_of(word)] or [pool.definitions[word].sorts]
            assert {len(get_args(annotation)[0])} == set(map(len, sorts)), word


def test_mypy_knows_the_words(tmp_path):
    (tmp_path / "host.py").write_text(
        "from hgrdsl.terms import *\n"
        "from hgrdsl.terms import my_own, y\n"
        "x = unknown('x')\n"
        "fine: list[Term] = [length('A', 'B') == abs(x), my_own('A', 2), y('A') < 1.5]\n"
        "length('A')\n"
        "midpoint('M', 'A')\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=skip", "host.py"]
    run = subprocess.run([*command, ROOT / "hgrdsl/terms.py"], cwd=tmp_path, capture_output=True)
    assert re.findall(rb"host.py:(\d+): error", run.stdout) == [b"5", b"6"], run.stdout


def test_a_diagnostic_says_where_it_is(tmp_path):
    (path := tmp_path / "bad.hgm").write_text("\n  theorm t {}")
    with pytest.raises(hgrdsl.TheoremError) as raised:
        hgrdsl.load_theorems(path, bundled=False)
    first = raised.value.diagnostics[0]
    assert (first.file, first.line, first.column) == (str(path), 2, 3)
