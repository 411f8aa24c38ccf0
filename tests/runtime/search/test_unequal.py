"""`!=` is a fact."""

import pytest
from helpers import library_of, matches_of, problem_of, solve_text

import hgrdsl
from hgrdsl.compiler.verification.counterexamples import refute
from hgrdsl.terms import unknown

ISOSCELES = "triangle(A, B, C); length(A, B) = length(A, C)"


@pytest.mark.parametrize(("excluded", "value"), [(2, 3), (3, 2)])
def test_it_rules_out_a_root(excluded, value, pool):
    x = unknown("x")
    problem = hgrdsl.make_problem([x**2 + 6 == 5 * x, x != excluded], find=x)
    result = hgrdsl.solve(problem, pool)
    assert result.value == value
    assert f"x ≠ {excluded}" in result.render()
    hgrdsl.replay(problem, result, pool)


@pytest.mark.parametrize(
    "text",
    [
        "given { x = 3; x != 3 } find x",
        "given { x = 2.5; x ≠ 2.5 } find x",
        "given { x != y; x = y } find x",
        "given { x != y != z; x = 1; z = 1 } find x",
        f"given {{ {ISOSCELES}; angle(A, B, C) != angle(A, C, B) }} find angle(A, B, C)",
    ],
)
def test_it_clashes_with_equality(text, pool):
    result = solve_text(text, pool)
    assert result.status == "inconsistent"
    assert "!=" in result.message


@pytest.mark.parametrize(
    ("given", "holds"),
    [
        ("", False),
        ("length(P, Q) = length(Q, R)", False),
        ("length(P, Q) != 3", False),
        ("length(P, Q) <= length(Q, R)", False),
        ("length(P, Q) < length(Q, R)", True),
        ("2 * length(Q, R) != 2 * length(P, Q)", True),
        ("length(P, Q) = x; length(Q, R) = y; x != y", True),
        ("length(P, Q) = 2; length(Q, R) = 3", True),
    ],
)
def test_a_constraint_needs_it_to_be_known(given, holds):
    body = """pattern { between(A, M, B) } constraints { length(A, M) != length(M, B) }
              equations { 1 = 1 }"""
    assert matches_of(body, f"given {{ between(P, Q, R); {given} }}") == ["PQR"] * holds


def test_it_can_be_proved_and_disproved(pool):
    scalene = "given { triangle(A, B, C); angle(A, B, C) = 100 }"
    problem = problem_of(f"{scalene} prove angle(B, C, A) != 90")
    hgrdsl.replay(problem, hgrdsl.solve(problem, pool), pool)
    assert solve_text(f"{scalene} prove angle(B, C, A) != 40", pool).status == "stuck"
    false = solve_text(f"given {{ {ISOSCELES} }} prove angle(A, B, C) != angle(A, C, B)", pool)
    assert "the claim is false" in false.message


@pytest.mark.parametrize(
    ("guard", "is_refuted"), [("length(A, B) != 2", False), ("not length(A, B) = 2", True)]
)
def test_the_counterexample_search_honours_it_and_not_negation(guard, is_refuted):
    library = library_of(
        f"""theorem t {{ pattern {{ segment(A, B) }}
              constraints {{ (length(A, B) - 2) * (length(A, B) - 3) = 0; {guard} }}
              equations {{ length(A, B) = 3 }} }}"""
    )
    verdict = refute(library.theorems["t"], {})
    assert verdict.figures
    assert (verdict.failed is not None) == is_refuted


def test_a_definition_states_it_and_is_recognised_by_it():
    pool = library_of("define uneven(A, B, C) { length(A, B) != length(B, C) }").pool
    lengths = "length(P, Q) = 2; length(Q, R)^2 + 6 = 5 * length(Q, R)"
    assert solve_text(f"given {{ uneven(P, Q, R); {lengths} }} find length(Q, R)", pool).value == 3
    claim = "given { length(P, Q) = 2; length(Q, R) = 3 } prove uneven(P, Q, R)"
    assert solve_text(claim, pool).status == "solved"
