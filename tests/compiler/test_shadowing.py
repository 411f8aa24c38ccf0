"""A user's definition wins over a built-in word that the first release did not have."""

import json

import pytest
from helpers import library_of, problem_of

import hgrdsl
from hgrdsl.runtime.ir.pool_file import pool_from_text, pool_text
from hgrdsl.runtime.ir.renaming import renamed
from hgrdsl.runtime.ir.theorem import Pool
from hgrdsl.runtime.primitives.registry import BUILT_IN, RESERVED

LATER_WORDS = sorted(BUILT_IN.keys() - RESERVED)
OWN = """
define WORD(M, A, B) "{M} is my own" { between(A, M, B); length(M, B) = 2 * length(A, M) }
theorem t { pattern { WORD(M, A, B) } equations { length(A, B) = 3 * length(A, M) } }
"""


def check_that_it_is_the_users(word, pool):
    givens = f"{word}(P, Q, R); length(Q, P) = 2"
    problem = problem_of(f"given {{ {givens} }} find length(Q, R)")
    solution = hgrdsl.solve(problem, pool)
    assert solution.value == 6
    assert "P is my own" in solution.givens
    assert "own:" not in solution.render("json") + solution.render("html")
    hgrdsl.replay(problem, json.loads(solution.render("json")), pool)
    givens = "between(Q, P, R); length(Q, P) = 2; length(P, R) = 4"
    proved = hgrdsl.solve(problem_of(f"given {{ {givens} }} prove {word}(P, Q, R)"), pool)
    assert proved.steps[-1].theorem.lower() == f"{word.lower()}.recognition"


@pytest.mark.parametrize("word", [*LATER_WORDS, "Inside"])
def test_in_a_users_theorems_and_problems(word, tmp_path):
    (tmp_path / "own.hgm").write_text(OWN.replace("WORD", word))
    check_that_it_is_the_users(word, hgrdsl.load_theorems(tmp_path / "own.hgm"))


@pytest.mark.parametrize("word", LATER_WORDS)
def test_in_a_pool_that_was_compiled_before_the_word_was_built_in(word):
    pool, keys = library_of(OWN.replace("WORD", word)).pool, {f"own:{word}": word}
    old = Pool(renamed(pool.theorems, keys), {word: renamed(pool.definitions[f"own:{word}"], keys)})
    check_that_it_is_the_users(word, pool_from_text(pool_text(old, []), "old"))


@pytest.mark.parametrize("word", LATER_WORDS)
def test_an_unknown_may_have_the_name(word, pool):
    assert hgrdsl.solve(problem_of(f"given {{ 2 * {word} = 6 }} find {word}"), pool).value == 3
