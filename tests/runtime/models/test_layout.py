"""Figures that the solver samples for itself, and points that it constructs."""

import pytest
from helpers import library_of, solve_text

QUADRILATERAL = """given { polygon(A, B, C, D); angle(D, A, B) = %d; angle(A, B, C) = %d; angle(B, C, D) = %d }
                   find angle(C, D, A)"""
RIGHT = "given { triangle(A, B, C); angle(A, C, B) = 90; length(A, C) = 3; length(B, C) = 4 } find length(A, B)"
NOTHING = library_of("").pool


def test_sides_that_the_givens_force_need_no_drawing(pool):
    solution = solve_text(QUADRILATERAL % (80, 90, 100), pool)
    assert solution.value == 90
    assert "configurations were sampled" in solution.cases[0]


def test_an_order_that_the_givens_force_needs_no_drawing(pool):
    problem = "given { between(P, Q, S); between(P, R, S); length(P, Q) = 2; length(P, R) = 5 } find length(Q, R)"
    assert solve_text(problem, pool).value == 3


@pytest.mark.parametrize(
    ("problem", "status"),
    [
        (QUADRILATERAL % (30, 40, 150), "ambiguous"),  # it may be concave at C
        (
            "given { parallel(segment(A, B), segment(C, D)); angle(A, B, C) = 50 } find angle(B, C, D)",
            "ambiguous",
        ),
        (
            "given { triangle(A, B, C); angle(B, A, C) = 30; length(B, C) = 3; length(A, C) = 5 } find length(A, B)",
            "ambiguous",
        ),
    ],
)
def test_a_layout_settles_nothing_that_the_givens_leave_open(pool, problem, status):
    assert solve_text(problem, pool).status == status


def test_verification_agrees_with_a_right_answer_and_not_a_wrong_one(pool):
    assert solve_text(RIGHT, pool, verify=True).verification == "agrees"
    false = library_of(
        "theorem t { pattern { triangle(A, B, C) } constraints { angle(A, C, B) = 90 } equations { length(A, B) = length(A, C) + length(B, C) } }"
    )
    solution = solve_text(RIGHT, false.pool, verify=True)
    assert (solution.value, solution.verification) == (7, "disagrees")


def test_verification_never_supplies_the_answer():
    solution = solve_text(RIGHT, NOTHING, verify=True)
    assert (solution.status, solution.value, solution.verification) == ("stuck", None, "determined")
    assert "5" not in solution.message
    loose = solve_text(RIGHT.replace("; length(B, C) = 4", ""), NOTHING, verify=True)
    assert loose.verification == "undetermined"


def test_givens_that_no_figure_fits_cannot_be_checked(pool):
    rounded = RIGHT.replace("= 4 }", "= 4; length(A, B) = 5.01 }")
    assert solve_text(rounded, pool, verify=True).verification == "unchecked"


def test_a_stuck_result_says_what_is_known_and_what_is_missing(pool):
    lines = solve_text(RIGHT.replace("; length(B, C) = 4", ""), pool).message.splitlines()
    assert lines[0].startswith("AB is free")
    assert "AC = 3" in lines[1]
    assert "BC" in lines[2]
    assert "hgrc why" in solve_text(RIGHT, NOTHING).message.splitlines()[3]


FOOT = library_of(
    """theorem foot {
         pattern   { triangle(A, B, C) }
         visual    { angle(A, B, C) < 90; angle(A, C, B) < 90 }
         expansion { new H; between(B, H, C); perpendicular(segment(A, H), segment(B, C)) }
         equations { area(triangle(A, B, C)) = length(B, C) * length(A, H) / 2; length(A, H) = length(A, B) * sin(angle(A, B, C)) }
         relation  "{A}{H}"
       }"""
).pool
OBTUSE = """given { triangle(P, Q, R); length(Q, R) = 10; length(P, Q) = 4; angle(P, Q, R) = 30 %s }
            figure { P = (3.5, 2); Q = (0, 0); R = (10, 0) %s } find area(triangle(P, Q, R))"""


def test_a_construction_adds_its_point_where_the_drawing_or_a_model_places_it():
    solution = solve_text(OBTUSE % ("", ""), FOOT)
    assert (solution.value, solution.steps[0].relation, solution.assumptions) == (10, "PH", ())
    assert solution.figure is None
    undrawn = solve_text((OBTUSE % ("", "")).replace("; R = (10, 0)", ""), FOOT)
    assert (undrawn.value, sorted(undrawn.figure)) == (10, ["P", "Q", "R"])


def test_a_construction_reuses_a_point_that_is_known_to_do():
    problem = OBTUSE % (
        "; between(Q, F, R); perpendicular(segment(P, F), segment(Q, R))",
        "; F = (3.5, 0)",
    )
    assert [step.relation for step in solve_text(problem, FOOT).steps] == ["PF"]


def test_a_construction_lists_an_order_that_it_takes_from_the_drawing():
    problem = OBTUSE % ("; between(Q, M, R)", "; M = (7, 0)")
    assert solve_text(problem, FOOT).assumptions == (
        "H falls on the side of M where it would be drawn",
    )
    assert solve_text(problem, FOOT, strict=True).status == "stuck"
