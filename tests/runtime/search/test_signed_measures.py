"""Distances from lines, signed ratios and angles, transformations and coordinates."""

import cmath
import json
import math
import random
from dataclasses import replace
from itertools import product

import pytest
from helpers import problem_of, solve_text, state_of

import hgrdsl
from hgrdsl.reports.pictures.of_problem import problem_picture
from hgrdsl.runtime.ir.vocabulary import cues
from hgrdsl.runtime.search import loop

FEET = "triangle(A, B, C); collinear(B, D, C); collinear(C, E, A); collinear(A, F, B)"
CEVIANS = "collinear(A, P, D); collinear(B, P, E); collinear(C, P, F)"
CORNERS = {"A": 1 + 5j, "B": 0j, "C": 6 + 0j}


def value_of(text, pool):
    problem = problem_of(text)
    solution = hgrdsl.solve(problem, pool, verify=True)
    assert (solution.status, solution.verification) == ("solved", "agrees"), solution.message
    hgrdsl.replay(problem, json.loads(solution.render("json")), pool)
    assert "<svg" in solution.render("html")
    return solution.value


def placed(points):
    return "; ".join(f"x({n}) = {z.real:g}; y({n}) = {z.imag:g}" for n, z in points.items())


def drawn(points):
    entries = (f"{name} = ({z.real:.3f}, {z.imag:.3f})" for name, z in points.items())
    return f"figure {{ {'; '.join(entries)} }}"


def crossing(a, b, c, d):
    return a + (b - a) * ((c - a) / (d - c)).imag / ((b - a) / (d - c)).imag


@pytest.mark.parametrize(("first", "second"), [*product((2, -3, -0.25), (1.5, -2, -0.2))])
@pytest.mark.parametrize("sign", [1, -1], ids=["ceva", "menelaus"])
def test_one_theorem_covers_every_configuration(pool, first, second, sign):
    a, b, c = CORNERS.values()
    third = sign / (first * second)
    sides = {"D": (b, c, first), "E": (c, a, second), "F": (a, b, third)}
    at = CORNERS | {name: (p + r * q) / (1 + r) for name, (p, q, r) in sides.items()}
    if sign > 0:
        at["P"] = crossing(a, at["D"], b, at["E"])
    givens = f"{FEET}; {CEVIANS if sign > 0 else 'collinear(D, E, F)'}"
    ratios = f"signed_ratio(B, D, C) = {first}; signed_ratio(C, E, A) = {second}"
    text = f"given {{ {givens}; {ratios} }} {drawn(at)} find signed_ratio(A, F, B)"
    assert value_of(text, pool) == pytest.approx(third)


def test_signed_ratios_need_no_drawing(pool):
    givens = f"{FEET}; collinear(D, E, F); signed_ratio(B, D, C) = 2; signed_ratio(C, E, A) = 3"
    text = f"given {{ {givens} }} find signed_ratio(A, F, B)"
    assert value_of(text, pool) == pytest.approx(-1 / 6)


def test_a_directed_angle_needs_an_orientation(pool):
    assert (
        solve_text("given { angle(A, B, C) = 50 } find directed_angle(A, B, C)", pool).value is None
    )
    text = "given { angle(A, B, C) = 50 } figure { A = (1, 0); B = (0, 0); C = (1, 1) }"
    problem = problem_of(f"{text} find directed_angle(A, B, C)")
    assert hgrdsl.solve(problem, pool).value == 50
    assert hgrdsl.solve(replace(problem, pictured=True), pool).value == 130  # y runs down


def test_a_drawing_is_not_taken_for_its_mirror_image(pool):
    givens = "area(triangle(A, B, C)) = 6; perimeter(triangle(A, B, C)) = 13; angle(A, C, B) = 70"
    text = f"given {{ {givens} }} {drawn({'A': 0j, 'B': 4 + 0j, 'C': 2 + 3j})}"
    assert solve_text(f"{text} prove signed_angle(A, C, B) = 70", pool).status == "solved"
    assert solve_text(f"{text} prove signed_angle(A, C, B) = -70", pool).counterexample


def test_directed_angles_prove_reims_theorem_in_every_configuration(pool):
    solution = solve_text(
        """given {
             concyclic(A, B, P, Q); concyclic(A, B, R, S); collinear(P, A, R); collinear(Q, B, S)
             segment(A, B)
           } prove directed_angle(A, P, Q) = directed_angle(A, R, S)""",
        pool,
    )
    [step] = solution.steps
    assert [part.theorem for part in (*step.folded, step)] == ["angles_on_a_chord"] * 2
    assert solution.cases == ()


def turned(at):
    return at["A"] + (at["B"] - at["A"]) * cmath.rect(1, math.radians(-60))


def mirrored(at):
    along = at["B"] - at["A"]
    return at["A"] + along * ((at["C"] - at["A"]) / along).conjugate()


def corner(at):
    return (at["C"] - at["B"]) / (at["A"] - at["B"])


IN_COORDINATES = [
    ("", "length(A, C)", lambda at: abs(at["A"] - at["C"])),
    ("midpoint(M, A, B)", "length(M, C)", lambda at: abs((at["A"] + at["B"]) / 2 - at["C"])),
    ("", "angle(A, B, C)", lambda at: abs(math.degrees(cmath.phase(corner(at))))),
    ("", "signed_angle(A, B, C)", lambda at: math.degrees(cmath.phase(corner(at)))),
    ("", "directed_angle(A, B, C)", lambda at: math.degrees(cmath.phase(corner(at))) % 180),
    ("", "distance(C, segment(A, B))", lambda at: abs(mirrored(at) - at["C"]) / 2),
    (
        "",
        "area(triangle(A, B, C))",
        lambda at: abs(corner(at).imag) * abs(at["A"] - at["B"]) ** 2 / 2,
    ),
    ("reflection(Q, C, segment(A, B))", "y(Q)", lambda at: mirrored(at).imag),
    ("point_reflection(Q, A, B)", "x(Q)", lambda at: (2 * at["B"] - at["A"]).real),
    ("rotation(Q, B, A); signed_angle(B, A, Q) = -60", "x(Q)", lambda at: turned(at).real),
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("givens", "target", "truth"), IN_COORDINATES, ids=[p[1] for p in IN_COORDINATES]
)
def test_problems_in_coordinates(pool, givens, target, truth, seed):
    chance = random.Random(seed)
    at = {name: complex(chance.randint(-9, 9), chance.randint(-9, 9)) for name in "ABC"}
    text = f"given {{ {placed(at)}; {givens} }} find {target}"
    assert value_of(text, pool) == pytest.approx(truth(at), abs=1e-9)


@pytest.mark.parametrize("target", ["k", "y(B)"])
def test_a_coordinate_may_take_either_root(pool, target):
    givens = "x(A) = 0; y(A) = 0; x(B) = 3; y(B) = k; length(A, B) = 5"
    assert solve_text(f"given {{ {givens} }} find {target}", pool).status == "ambiguous"
    assert value_of(f"given {{ {givens}; k < 0 }} find {target}", pool) == -4


def test_a_figure_with_no_coordinates_may_lie_anywhere(pool):
    solution = solve_text("given { length(A, B) = 3 } find x(A)", pool, verify=True)
    assert (solution.status, solution.verification) == ("stuck", "undetermined")


def test_a_counterexample_keeps_its_coordinates(pool):
    at = {"A": 1 + 1j, "B": 2 + 2j, "C": 3 + 4j}
    found = solve_text(f"given {{ {placed(at)} }} prove collinear(A, B, C)", pool).counterexample
    assert {name: complex(*xy) for name, xy in found.items()} == pytest.approx(at)


@pytest.mark.parametrize(
    ("givens", "claim"),
    [
        (
            "length(A, P) = length(A, Q); length(B, P) = length(B, Q)",
            "reflection(Q, P, segment(A, B))",
        ),
        ("between(P, O, Q); length(P, Q) = 2 * length(O, P)", "point_reflection(Q, P, O)"),
        ("square(O, P, R, Q)", "rotation(Q, P, O)"),
    ],
)
def test_transformations_are_recognised(pool, givens, claim):
    assert solve_text(f"given {{ {givens} }} prove {claim}", pool).status == "solved"


def test_a_distance_is_one_measure_whichever_points_name_the_line():
    givens = "between(A, B, C); distance(P, segment(A, B)) = 4"
    assert (
        solve_text(f"given {{ {givens} }} find distance(P, segment(C, B))", hgrdsl.Pool()).value
        == 4
    )
    assert (
        solve_text(f"given {{ {givens} }} find distance(C, segment(A, B))", hgrdsl.Pool()).value
        == 0
    )


def test_a_problem_without_these_measures_never_meets_them(pool):
    state = state_of("given { rhombus(A, B, C, D); midpoint(O, A, C); between(B, O, D) }", pool)
    while loop.advance(state, hgrdsl.HeuristicPolicy()):
        pass
    assert len(state.fired) > 10
    assert state.hologram.facts.populated().isdisjoint(cues())


def test_a_cue_cannot_be_proved(pool):
    solution = solve_text("given { length(A, B) = 3 } prove has_coordinates(A)", pool)
    assert solution.status == "invalid"
    assert "states nothing of the figure" in solution.message


def test_two_points_cannot_have_the_same_coordinates(pool):
    text = f"given {{ {placed({'A': 1 + 1j, 'B': 1 + 1j})} }} find length(A, B)"
    assert solve_text(text, pool).status == "inconsistent"


def test_a_picture_keeps_and_shows_coordinates_and_drops_the_perpendicular(pool):
    at = {"A": 1 + 1j, "B": 5 + 4j, "C": 1 + 6j}
    solution = solve_text(f"given {{ {placed(at)} }} find distance(C, segment(A, B))", pool)
    picture = problem_picture(solution.working)
    assert picture.points == pytest.approx(at)
    assert picture.lengths == [(pytest.approx((1 + 6j, 3.4 + 2.8j)), "?")]
    assert "B(5, 4)" in solution.render("html")
