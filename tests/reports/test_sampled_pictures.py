"""Pictures of problems that nobody drew."""

import cmath
import math
import re
from itertools import combinations

import pytest
from helpers import solve_text

from hgrdsl.reports.pictures.of_problem import problem_picture


def points_of(result):
    return problem_picture(result.working).points


def test_a_general_triangle_is_plainly_scalene_and_stands_on_a_side(pool):
    points = points_of(
        solve_text("given { triangle(A, B, C); length(A, B) = 4 } find length(A, B)", pool)
    )
    a, b, c = sorted(points.values(), key=lambda at: at.imag)
    angles = [
        abs(math.degrees(cmath.phase((p - v) / (q - v))))
        for p, v, q in ((a, b, c), (b, c, a), (c, a, b))
    ]
    assert a.imag == pytest.approx(b.imag)
    assert all(30 < angle < 85 for angle in angles)
    assert all(abs(one - other) > 8 for one, other in combinations(angles, 2))


def test_a_trapezoid_stands_on_its_longer_base(pool):
    givens = "polygon(A, B, C, D); parallel(segment(A, B), segment(C, D)); length(A, B) = 3; length(C, D) = 5"
    at = points_of(solve_text(f"given {{ {givens}; length(B, C) = 7 }} find length(A, B)", pool))
    assert at["C"].imag == pytest.approx(at["D"].imag)
    assert at["A"].imag > at["C"].imag


def test_each_case_is_drawn_as_it_is(pool):
    givens = "triangle(A, B, C); angle(B, A, C) = 60; length(A, B) = 8; length(B, C) = 7"
    cases = solve_text(f"given {{ {givens} }} find length(A, C)", pool).configurations
    drawn = [abs((at := points_of(case))["A"] - at["C"]) for case in cases]
    assert sorted(drawn) == pytest.approx([3, 5])
    assert drawn == pytest.approx([case.value for case in cases])


def test_circles_are_labelled(pool):
    page = solve_text("given { on(A, w); on(A, k); radius(w) = 2 } find radius(w)", pool).render(
        "html"
    )
    assert {"w", "k"} <= {*re.findall(r"<text[^>]*>(\w+)</text>", page)}


def test_impossible_givens_still_make_a_page(pool):
    solution = solve_text(
        "given { angle(A, B, C) = 200; length(A, B) = 2 } find length(A, C)", pool
    )
    assert "inconsistent" in solution.render("html")
