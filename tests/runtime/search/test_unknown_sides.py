"""A polygon whose number of sides is an unknown."""

import math

import pytest
from helpers import problem_of, solve_text

import hgrdsl
from hgrdsl import terms
from hgrdsl.runtime.primitives.registry import MEASURES


@pytest.mark.parametrize(
    ("given", "sides"),
    [
        ("regular_interior_angle(p) = 156", 15),
        ("regular_interior_angle(p) = 4 * regular_exterior_angle(p)", 10),
        ("interior_angle_sum(p) = 1980", 13),
        ("diagonal_count(p) = 0", 3),
        ("(2 * sides(p) - 9) * (sides(p) - 7) = 0", 7),
        ("sides(q) = sides(p) + 2; regular_exterior_angle(p) - regular_exterior_angle(q) = 9", 8),
        (
            """triangle(A, B, C); angle(A, B, C) = regular_interior_angle(p)
               angle(B, A, C) = 10; angle(A, C, B) = 14""",
            15,
        ),
    ],
)
def test_it_is_found(given, sides, pool):
    problem = problem_of(f"given {{ {given} }} find sides(p)")
    result = hgrdsl.solve(problem, pool, verify=True)
    assert (result.value, result.cases, result.verification) == (sides, (), "agrees")
    hgrdsl.replay(problem, result, pool)


@pytest.mark.parametrize(
    "given", ["regular_interior_angle(p) = 157", "sides(p) = 2", "regular_exterior_angle(p) = -10"]
)
def test_it_must_be_whole_and_at_least_three(given, pool):
    result = solve_text(f"given {{ {given} }} find sides(p)", pool)
    assert result.status == "inconsistent"
    assert "sides(p) is a whole number of at least 3" in result.message


def test_python_terms_and_sessions_have_it(pool):
    session = hgrdsl.Session(hgrdsl.make_problem(find=terms.diagonal_count("p")), pool)
    session.add(terms.regular_exterior_angle("p") == 45)
    assert session.value() == 20


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("given { regular(p) } find sides(p)", "a relation needs a polygon's corners"),
        ("given { segment(A, B) } find diagonal_count(A)", "both as a polygon and as a point"),
    ],
)
def test_a_polygon_with_no_corners_is_nothing_else(text, cause, pool):
    assert cause in solve_text(text, pool).message


@pytest.mark.parametrize("count", [3, 5, 8])
def test_the_bundled_formulas_hold_on_coordinates(count, pool):
    def value(expression):
        return solve_text(f"given {{ sides(p) = {count} }} find {expression}", pool).value

    a, b, c, *_ = ring = tuple(1j ** (4 * k / count) for k in range(count))
    side, angle = f"{abs(a - b):.12f}", MEASURES["angle"].first.meaning(a, b, c)
    measured = {
        "regular_interior_angle(p)": angle,
        "regular_exterior_angle(p)": 180 - angle,
        "interior_angle_sum(p)": count * angle,
        "diagonal_count(p)": math.comb(count, 2) - count,
        f"regular_radius(p, {side})": 1,
        f"regular_apothem(p, {side})": abs(a + b) / 2,
        f"regular_area(p, {side})": MEASURES["area"].taking([ring]).meaning(ring),
    }
    assert {text: value(text) for text in measured} == pytest.approx(measured)
