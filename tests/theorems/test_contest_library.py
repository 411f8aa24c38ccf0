"""The contest theorems give short synthetic solutions, and stay out of other problems."""

import pytest
from helpers import problem_of

import hgrdsl

PROBLEMS = {
    "areas_at_one_corner": (
        """between(A, D, B); between(A, E, C); segment(D, E); area(triangle(A, B, C)) = 70
        length(A, D) / length(A, B) = 3 / 5; length(A, E) / length(A, C) = 2 / 7""",
        "area(triangle(A, D, E))",
        "12",
    ),
    "cevian_length": (
        """between(B, D, C); length(A, B) = 9; length(A, C) = 11
        length(B, D) = 4; length(D, C) = 6""",
        "length(A, D)",
        "sqrt(73)",
    ),
    "median_length": (
        "midpoint(M, B, C); length(A, B) = 6; length(A, C) = 10; length(A, M) = 7",
        "length(B, C)",
        "2*sqrt(19)",
    ),
    "bisector_length": (
        """between(B, D, C); bisects(D, B, A, C)
        length(A, B) = 12; length(A, C) = 15; length(B, C) = 18""",
        "length(A, D)",
        "10",
    ),
    "exterior_bisector": (
        """triangle(A, B, C); between(B, C, D); between(B, A, E); bisects(D, C, A, E)
        length(A, B) = 9; length(A, C) = 6; length(B, C) = 7""",
        "length(B, D)",
        "21",
    ),
    "cevian_ratio_sum": (
        """triangle(A, B, C); between(B, D, C); between(C, E, A); between(A, F, B)
        between(A, P, D); between(B, P, E); between(C, P, F)
        length(A, F) / length(F, B) = 2 / 3; length(A, E) / length(E, C) = 3 / 4""",
        "length(A, P) / length(P, D)",
        "17/12",
    ),
    "cyclic_diagonals_product": (
        """polygon(A, B, C, D); concyclic(A, B, C, D); length(A, C) = 25
        length(A, B) = 7; length(B, C) = 24; length(C, D) = 20; length(D, A) = 15""",
        "length(B, D)",
        "20",
    ),
    "tangential_sides": (
        """between(A, K, B); between(B, L, C); between(C, M, D); between(D, N, A)
        tangent(A, K, w); tangent(B, L, w); tangent(C, M, w); tangent(D, N, w)
        length(A, B) = 10; length(C, D) = 16""",
        "perimeter(polygon(A, B, C, D))",
        "52",
    ),
    "right_triangle_inradius": (
        "incircle(w, A, B, C); angle(A, C, B) = 90; length(A, B) = 29; radius(w) = 6",
        "perimeter(triangle(A, B, C))",
        "70",
    ),
    "excircle_area": (
        """excircle(w, A, B, C); area(triangle(A, B, C)) = 36
        length(A, B) + length(A, C) = 27; length(B, C) = 9""",
        "radius(w)",
        "4",
    ),
    "incenter_to_circumcenter": (
        """incircle(w, A, B, C); circumcircle(v, A, B, C); center(I, w); center(O, v)
        radius(v) = 9; length(O, I) = 3""",
        "radius(w)",
        "4",
    ),
    "tangent_to_touching_circles": (
        """touch_outside(T, w, v); tangent(B, A, w); tangent(A, B, v)
        radius(w) = 8; length(A, B) = 20""",
        "radius(v)",
        "25/2",
    ),
    "four_touching_circles": (
        """touch_outside(A, t, u); touch_outside(B, u, v); touch_outside(C, v, t)
        touch_outside(D, t, w); touch_outside(E, u, w); touch_outside(F, v, w)
        radius(t) = 3; radius(u) = 3; radius(v) = 2""",
        "radius(w)",
        "2/5",
    ),
    "rectangle_corner_distances": (
        "rectangle(A, B, C, D); length(P, A) = 2; length(P, B) = 6; length(P, C) = 9",
        "length(P, D)",
        "7",
    ),
    "crease_across_rectangle": (
        """rectangle(A, B, C, D); length(A, B) = 12; length(B, C) = 5
        between(A, E, B); between(C, F, D); reflection(C, A, segment(E, F))""",
        "length(E, F)",
        "65/12",
    ),
}


@pytest.mark.parametrize("theorem", PROBLEMS)
def test_a_short_solution_cites_the_theorem(pool, theorem):
    givens, target, exact = PROBLEMS[theorem]
    problem = problem_of(f"given {{ {givens} }} find {target}")
    solution = hgrdsl.solve(problem, pool, timeout=60)
    assert (solution.exact, solution.method) == (exact, None)
    assert theorem in [step.theorem for step in solution.steps]
    assert len(solution.steps) <= 4
    hgrdsl.replay(problem, solution.to_dict(), pool)


@pytest.mark.parametrize("name", ["bisects", "equilateral", "circumcenter", "orthocenter"])
def test_no_premise_has_a_common_definition_sought_in_every_problem(pool, name):
    """Such facts cost time, and use up the budget that follows a construction."""
    assert name not in [theorem.recognises for theorem in pool.plain]
