"""Sides, insides and turns as givens."""

from dataclasses import replace

import pytest
from helpers import EMPTY, library_of, matches_of, problem_of, solve_text

import hgrdsl
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.models.fitting import Fitter
from hgrdsl.runtime.models.models import positions_in

CHORD = "center(O, w); on(A, w); on(B, w); on(P, w); angle(A, O, B) = 80"
P_ON_THE_MAJOR_ARC = "figure { O = (0, 0); A = (-0.64, -0.77); B = (0.64, -0.77); P = (0, 1) }"
FAN = "segment(O, A); segment(O, B); segment(O, C); angle(A, O, B) = 50; angle(B, O, C) = 20"


@pytest.mark.parametrize(
    ("givens", "target", "value"),
    [
        (f"{CHORD}; same_side(O, P, segment(A, B))", "angle(A, P, B)", 40),
        (f"{CHORD}; opposite_sides(O, P, segment(B, A))", "angle(A, P, B)", 140),
        (f"{CHORD}; inside(O, triangle(A, B, P))", "angle(A, P, B)", 40),
        (f"{CHORD}; convex(polygon(O, A, P, B))", "angle(A, P, B)", 140),
        (f"{FAN}; counterclockwise(O, A, B); counterclockwise(O, B, C)", "angle(A, O, C)", 70),
        (f"{FAN}; counterclockwise(O, A, B); counterclockwise(O, C, B)", "angle(A, O, C)", 30),
    ],
)
def test_they_choose_the_configuration(pool, givens, target, value):
    problem = problem_of(f"given {{ {givens} }} find {target}")
    solution = hgrdsl.solve(problem, pool, verify=True)
    assert (solution.value, solution.verification) == (value, "agrees")
    assert "<svg" in solution.render("html")
    hgrdsl.replay(problem, solution, pool)


def test_models_turn_left_with_y_up_and_keep_a_point_inside():
    text = """given { counterclockwise(A, B, C); inside(P, w); center(A, w); on(B, w) } find 1"""
    figures = positions_in(Fitter(Setup(problem_of(text), EMPTY)).fit().figures)
    assert figures
    for figure in figures:
        a, b, c, p = (complex(*figure[name]) for name in "ABCP")
        assert ((c - a) / (b - a)).imag > 0
        assert abs(p - a) < abs(b - a)


def test_a_given_test_holds_of_any_two_points_of_its_line_and_is_quoted():
    pool = library_of("""theorem t { pattern { segment(A, P); segment(B, Q); segment(A, B) }
        visual { same_side(P, Q, segment(A, B)) } equations { length(A, P) = length(B, Q) } }""").pool
    givens = "between(A, B, C); segment(A, P); segment(B, Q); length(A, P) = 3"
    solution = solve_text(
        f"given {{ {givens}; same_side(Q, P, segment(C, B)) }} find length(B, Q)", pool
    )
    assert (solution.value, solution.cases) == (3, ())
    assert "Q and P lie on the same side of CB" in solution.givens


def test_a_drawing_that_contradicts_a_given_is_not_used(pool):
    givens = f"{CHORD}; opposite_sides(O, P, segment(A, B))"
    solution = solve_text(f"given {{ {givens} }} {P_ON_THE_MAJOR_ARC} find angle(A, P, B)", pool)
    assert solution.value == 140
    assert "the drawing contradicts `opposite_sides(O, P, segment(A, B))`" in solution.warnings[0]


def test_a_drawing_with_a_point_outside_its_circle_is_not_used(pool):
    text = """given { on(A, w); on(B, w); on(C, w); inside(P, w); length(A, P) = 2 }
        figure { A = (1, 0); B = (0, 1); C = (-1, 0); P = (2, 2) } find length(A, P)"""
    assert "contradicts `inside(P, w)`" in solve_text(text, pool).warnings[0]


@pytest.mark.parametrize("pictured", [False, True])
@pytest.mark.parametrize("turn", ["A, B, P", "B, A, P"])
def test_a_drawing_may_be_a_mirror_image(pool, turn, pictured):
    givens = f"{CHORD}; counterclockwise({turn})"
    problem = problem_of(f"given {{ {givens} }} {P_ON_THE_MAJOR_ARC} find angle(A, P, B)")
    solution = hgrdsl.solve(replace(problem, pictured=pictured), pool, verify=True)
    assert (solution.value, solution.warnings, solution.verification) == (40, (), "agrees")


def test_a_session_refuses_a_side_that_its_drawing_contradicts(pool):
    session = hgrdsl.Session(problem_of(f"given {{ {CHORD} }} {P_ON_THE_MAJOR_ARC}"), pool)
    session.add("same_side(O, P, segment(A, B))")
    with pytest.raises(ProblemError, match="contradicts the drawing"):
        session.add("convex(polygon(O, A, P, B))")


@pytest.mark.parametrize(
    "givens",
    [
        "same_side(P, Q, segment(A, B)); opposite_sides(Q, P, segment(A, B))",
        "same_side(P, Q, segment(A, B)); between(A, P, B)",
        "counterclockwise(A, B, P); between(A, P, B)",
        "inside(P, w); on(P, w)",
    ],
)
def test_sides_that_cannot_hold_clash(pool, givens):
    solution = solve_text(f"given {{ {givens} }} find length(A, P)", pool)
    assert "clash" in " ".join((solution.message, *solution.warnings))


DART = """given { polygon(A, B, C, D); point(P); point(Q); center(P, w); on(A, w) }
    figure { A = (0, 0); B = (4, 1); C = (9, 0); D = (4, 9); P = (4, 3); Q = (4, 0.2) }"""


def test_inside_and_counterclockwise_read_a_drawing():
    conclusion = "equations { length(A, X) = 1 }"
    in_ring = "pattern { polygon(A, B, C, D); point(X) } visual { inside(X, polygon(A, B, C, D)) }"
    assert {match[-1] for match in matches_of(f"{in_ring} {conclusion}", DART)} == {"P"}
    in_circle = "pattern { on(A, w); point(X) } visual { inside(X, w) }"
    assert matches_of(f"{in_circle} {conclusion}", DART) == ["AwB", "AwP", "AwQ"]
    left = "pattern { polygon(A, B, C, X) } visual { counterclockwise(A, B, C) }"
    assert matches_of(f"{left} {conclusion}", DART) == ["BCDA", "CBAD", "CDAB", "DABC"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("given { inside(P, segment(A, B)) } find 1", "does not fit `inside(point, polygon)` or"),
        ("given { counterclockwise(A, B, A) } find 1", "names `A` twice"),
        ("given { triangle(A, B, C) } prove counterclockwise(A, B, C)", "cannot stand in `prove`"),
    ],
)
def test_misuse_is_explained(pool, text, message):
    assert message in solve_text(text, pool).message
