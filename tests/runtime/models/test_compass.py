"""Figures that are built by ruler and compass."""

import numpy as np
import pytest
from helpers import problem_of

from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.models.fitting import Fitter
from hgrdsl.runtime.models.models import Models

TRIANGLE = "triangle(A, B, C); length(A, B) = 13; length(B, C) = 14; length(A, C) = 15"


@pytest.fixture
def built(pool, monkeypatch):
    """The models of a problem, which must do without least squares."""
    monkeypatch.delattr(Fitter, "searched")
    return lambda givens, target: Models(
        Setup(problem_of(f"given {{ {givens} }} find {target}"), pool)
    )


@pytest.mark.parametrize(
    ("givens", "target", "sizes"),
    [
        (TRIANGLE, "area(triangle(A, B, C))", [84]),
        (f"{TRIANGLE}; on(A, w); on(B, w); on(C, w)", "radius(w)", [8.125]),
        (f"{TRIANGLE}; between(B, D, C); bisects(D, B, A, C)", "length(B, D)", [6.5]),
        (f"{TRIANGLE}; between(B, D, C); length(B, D) / length(D, C) = 3 / 4", "length(B, D)", [6]),
        (f"{TRIANGLE}; orthocenter(H, A, B, C)", "length(A, H)", [8.25]),
        (f"{TRIANGLE}; similar(triangle(A, B, C), triangle(A, B, D))", "length(C, D)", [2 * 168 / 13]),
        ("angle(B, A, C) = 60; length(A, B) = 8; length(B, C) = 7", "length(A, C)", [3, 5]),
        ("isosceles(A, B, C); length(A, B) = 5; angle(B, A, C) = 60", "length(A, C)", [5]),
        ("radius(w) = 5; tangent(P, T, w); center(O, w); length(O, P) = 13", "length(P, T)", [12]),
        ("square(A, B, C, D); length(A, B) = 2 * x; x + 1 = 3", "length(A, C)", [32**0.5]),
        ("radius(w) = 3; measure(major_arc(A, B, w)) = 300", "length(A, B)", [3]),
        ("angle(A, B, C) = 90; length(A, B) = 6; sin(angle(B, C, A)) = 1 / 3", "length(A, C)", [18]),
        ("radius(w) = 3; length(minor_arc(A, B, w)) = pi", "length(A, B)", [3]),
        ("radius(w) = 3; measure(arc(A, P, B, w)) = 300; length(P, A) = length(P, B)", "length(A, B)", [3]),
        ("square(A, B, C, D); area(polygon(A, B, C, D)) = 8", "length(A, C)", [4]),
        ("triangle(A, B, C); angle(A, B, C) = 90; angle(B, C, A) = 30; perimeter(triangle(A, B, C)) = 3 + sqrt(3)", "length(A, C)", [2]),
        ("equilateral(triangle(A, B, C)); on(A, w); on(B, w); on(C, w); radius(w) = 2", "length(A, B)", [12**0.5]),
    ],
)  # fmt: skip
def test_rigid_givens_yield_every_figure(built, givens, target, sizes):
    models = built(givens, target)
    assert models.is_exhaustive
    assert np.unique(models.target_in(models.figures).round(7)) == pytest.approx(sizes)


def test_loose_givens_yield_varied_figures(built):
    models = built("parallelogram(A, B, C, D)", "angle(D, A, B)")
    angles = models.target_in(models.figures)
    assert not models.is_exhaustive
    assert angles.min() < 30
    assert angles.max() > 150


def test_a_figure_that_is_scaled_last_keeps_its_freedom(built):
    givens = "parallelogram(A, B, C, D); perimeter(polygon(A, B, C, D)) = 20"
    assert built(givens, "length(A, B)").is_exhaustive is False
    models = built(givens, "length(A, B) + length(B, C)")
    assert models.target_in(models.figures) == pytest.approx(10)


def test_an_alternative_that_is_given_is_no_choice(built):
    sides = "length(A, B) = 14; length(A, D) = 6; angle(D, A, B) = 60; angle(A, B, C) = 60"
    models = built(
        f"trapezoid(A, B, C, D); parallel(segment(A, B), segment(C, D)); {sides}", "length(C, D)"
    )
    assert models.target_in(models.figures) == pytest.approx(8)


def test_forty_points(pool):
    names = ["A", "B", "C", *(f"P{n}" for n in range(37))]
    sides = [(a, b) for n, b in enumerate(names) for a in names[max(0, n - 2) : n]]
    strip = "; ".join(f"length({a}, {b}) = 2" for a, b in sides)
    problem = problem_of(f"given {{ {strip} }} find length(A, P36)")
    models = Models(Setup(problem, pool))
    assert models.target_in(models.figures) == pytest.approx(np.hypot(39, 3**0.5))


@pytest.mark.parametrize(
    ("givens", "sizes"),
    [
        ("angle(A, B, C) = 90; area(triangle(A, B, C)) = 6; perimeter(triangle(A, B, C)) = 12", [5]),
        ("regular(polygon(A, B, C, D, E, F)); length(A, B) = 2", [12**0.5]),
        ("isosceles(A, B, C); length(A, B) = 5; length(B, C) = 6", [5, 6]),
    ],
)  # fmt: skip
def test_a_statement_that_no_step_can_use_is_left_to_least_squares(pool, givens, sizes):
    models = Models(Setup(problem_of(f"given {{ {givens} }} find length(A, C)"), pool))
    assert len(models.figures) > 10
    assert np.unique(models.target_in(models.figures).round(5)) == pytest.approx(sizes)
