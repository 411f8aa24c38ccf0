import dataclasses
import json
import re
import subprocess
import sys

import pytest
from helpers import ROOT, solve_text
from hypothesis import given
from hypothesis import strategies as st

import hgrdsl
from hgrdsl.runtime.ir import serialization
from hgrdsl.runtime.ir.pool_file import POOL_VERSION, pool_from_text

SAVED = ROOT / "tests/saved/angles.pool-1.json"
LADDER = ROOT / "examples/ladder.hgp"
WITHOUT_THE_COMPILER = """
import sys
sys.modules.update(lark=None, pynauty=None, click=None, networkx=None)
import hgrdsl
from hgrdsl.terms import angle, length, triangle
givens = [triangle(*"ABC"), angle(*"ABC") == 90, length(*"AB") == 1, length(*"BC") == 2]
problem, pool = hgrdsl.make_problem(givens, find=length(*"AC")), hgrdsl.load_pool(sys.argv[1])
session = hgrdsl.Session(problem, pool)
print(hgrdsl.solve(problem, pool).exact, session.run())
"""


def test_a_built_pool_solves_alike_and_needs_no_compiler(hgrc, tmp_path):
    path = tmp_path / "pool.json"
    assert hgrc("build", "-o", path).exit_code == 0
    assert hgrc("solve", LADDER, "--pool", path).stdout == hgrc("solve", LADDER).stdout
    run = subprocess.run(
        [sys.executable, "-c", WITHOUT_THE_COMPILER, path], capture_output=True, text=True
    )
    assert run.stdout == "sqrt(5) True\n", run.stderr


def test_a_pool_of_format_1_opens():
    problem = "given { right(P, Q, R); angle(Q, P, R) = 25 } find angle(P, R, Q)"
    assert solve_text(problem, hgrdsl.load_pool(SAVED)).value == 65


def test_a_pool_of_format_2_opens():
    pool = hgrdsl.load_pool(ROOT / "tests/saved/halves.pool-2.json")
    solution = solve_text(
        "given { between(P, M, Q); half(P, Q) = 5; length(P, M) = 3 } find length(M, Q)", pool
    )
    assert solution.value == 7


def test_the_version_grows_when_what_is_stored_changes():
    stored = {tag: c for tag, c in serialization.TAGS.items() if dataclasses.is_dataclass(c)}
    layout = {tag: " ".join(serialization.stored_fields(c)) for tag, c in stored.items()}
    assert layout == json.loads((ROOT / f"tests/saved/pool-{POOL_VERSION}.fields.json").read_text())


def test_a_pool_survives_an_editor(tmp_path):
    text = json.dumps(json.loads(SAVED.read_text()), indent=2, sort_keys=True, ensure_ascii=False)
    (tmp_path / "p.json").write_text(text, encoding="utf-16", newline="\r\n")
    assert len(hgrdsl.load_pool(tmp_path / "p.json")) == len(hgrdsl.load_pool(SAVED))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: text.replace(",180,", ",181,").replace(",-180,", ",-181,"), "damaged"),
        (lambda text: re.sub(r'"version":\d+', '"version":99', text), "has format 99"),
        (lambda text: "[1]", "not a compiled pool"),
        (lambda text: "[" * 100_000, "not a compiled pool"),
    ],
)
def test_a_bad_pool_is_refused_with_its_cause(change, cause, hgrc, tmp_path):
    (tmp_path / "p.json").write_text(change(SAVED.read_text()))
    result = hgrc("solve", LADDER, "--pool", tmp_path / "p.json")
    assert result.exit_code == 2
    assert cause in result.stderr


@given(st.integers(0, SAVED.stat().st_size - 2), st.sampled_from('0789[]{}",x'))
def test_no_changed_character_passes_unseen(at, character):
    text = SAVED.read_text()
    changed = text[:at] + character + text[at + 1 :]
    if changed != text:
        with pytest.raises(hgrdsl.UnreadableFileError):
            pool_from_text(changed, "p.json")


def test_nothing_is_built_from_theorems_with_errors(hgrc, tmp_path):
    result = hgrc("build", ROOT / "tests/compiler/broken/names.hgm", "-o", tmp_path / "p.json")
    assert result.exit_code == 1
    assert not list(tmp_path.iterdir())
