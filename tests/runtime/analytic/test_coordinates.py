import json
import math
from dataclasses import replace

import pytest
from helpers import EMPTY, ROOT, problem_of, solve_text

import hgrdsl
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.library import compile_library
from hgrdsl.compiler.source import Source
from hgrdsl.runtime.analytic import method
from hgrdsl.runtime.analytic.choosing import NEAREST
from hgrdsl.runtime.analytic.report import ENCLOSED, SPECIAL_CASE
from hgrdsl.runtime.thresholds.budgets import Effort

TRIPLE = """given { triangle(A, B, C); angle(A, B, C) = 3 * angle(A, C, B); length(A, B) = 8; length(A, C) = 10 }
            find length(B, C)"""
CEVIANS = """given {
  triangle(A, B, C); between(B, D, C); between(A, E, C); between(A, P, D); between(B, P, E)
  length(D, C) = 2 * length(B, D); length(E, C) = 3 * length(A, E)
} find area(triangle(A, B, P)) / area(triangle(A, B, C))"""
TWO_TRIANGLES = (
    "given { triangle(A, B, C); length(A, B) = 8; length(B, C) = 7; angle(B, A, C) = 60 }"
)


@pytest.fixture(scope="module")
def axes(pool):
    """Without the theorems by which any other method would get there first."""
    regions = ("circle_area", "arc_length", "sector_area", "central_angle", "polygon_perimeter")
    return replace(pool, theorems=tuple(t for t in pool if t.is_on_axes or t.name in regions))


def solved(text, pool):
    solution = solve_text(text, pool, timeout=None)
    assert (solution.status, solution.method) == ("solved", "coordinates"), solution.message
    hgrdsl.replay(problem_of(text), json.loads(solution.render("json")), pool)
    return solution


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        (TRIPLE, "3"),
        (CEVIANS, "1/6"),
        (
            "given { square(A, B, C, D); inside(P, polygon(A, B, C, D)); length(P, A) = 1; length(P, B) = 2; length(P, C) = 3 } find length(A, B)",
            "sqrt(5 + 2*sqrt(2))",
        ),
        (
            "given { triangle(A, B, C); length(A, B) = 5; length(B, C) = 6; length(C, A) = 7 } find tan(angle(B, A, C) + angle(A, B, C) / 2)",
            "-11*sqrt(6)/3",
        ),
        (
            "given { regular(polygon(A, B, C, D, E)); length(A, B) = 2 } find length(A, C)",
            "1 + sqrt(5)",
        ),
        (
            "given { center(O, w); on(A, w); on(B, w); radius(w) = 2; length(A, B) = 2 } find area(sector(minor_arc(A, B, w))) - area(triangle(O, A, B))",
            "2*pi/3 - sqrt(3)",
        ),
        (
            "given { x(A) = 0; y(A) = 0; x(B) = 6; y(B) = 0; x(C) = 2; y(C) = 4; orthocenter(H, A, B, C) } find y(H)",
            "2",
        ),
        (
            "given { triangle(A, B, C); angle(A, C, B) = 90; perimeter(triangle(A, B, C)) = 30; area(triangle(A, B, C)) = 30 } find length(A, B)",
            "13",
        ),
    ],
)
def test_a_determined_target_gets_its_exact_value(text, exact, axes):
    solution = solved(text, axes)
    assert (solution.exact, solution.warnings) == (exact, ())


@pytest.mark.parametrize(
    ("givens", "target", "value"),
    [
        ("x^3 + sqrt(2) * x = 1", "x", 0.5736345),
        ("x^2 + y*z = 7; y^2 + x*z = 7; z^2 + x*y = 11; x > 0; y > 1.8; z > 2.5", "x + y + z", 6),
        ("tan(x) + tan(2 * x) = 3; 0 < x < 45", "x", 33.42973),
    ],
)
def test_equations_with_no_figure_need_no_theorem(givens, target, value):
    solution = solved(f"given {{ {givens} }} find {target}", EMPTY)
    assert solution.value == pytest.approx(value, rel=1e-5)


def test_with_no_theorems_there_is_no_geometry_but_an_estimate():
    solution = solve_text(TRIPLE, EMPTY)
    assert (solution.status, solution.value, solution.estimate) == ("stuck", None, 3)
    assert "not derived: about 3." in solution.render("text")


def test_a_free_target_gets_neither_a_value_nor_an_estimate(axes):
    solution = solve_text(TRIPLE.replace("; length(A, C) = 10", ""), axes)
    assert (solution.status, solution.value, solution.estimate) == ("stuck", None, None)


def test_a_root_with_no_closed_form_is_certified(axes):
    givens = "center(O, w); on(A, w); on(B, w); length(A, B) = 8; length(minor_arc(A, B, w)) = 10"
    solution = solved(f"given {{ {givens} }} find radius(w)", axes)
    assert solution.warnings == (ENCLOSED,)
    assert solution.value * math.sin(5 / solution.value) == pytest.approx(4, abs=1e-13)


def test_an_unknown_inside_angles_is_certified(axes):
    angles = "angle(B, A, C) = 2*x + 10; angle(A, B, C) = x + 20; angle(B, C, A) = 2*x"
    solution = solved(f"given {{ triangle(A, B, C); {angles} }} find x", axes)
    assert (solution.exact, solution.warnings) == ("30", (ENCLOSED,))


def test_each_value_that_the_givens_allow_is_derived(axes):
    text = f"{TWO_TRIANGLES} find length(A, C)"
    solution = solve_text(text, axes)
    assert [candidate["exact"] for candidate in solution.candidates] == ["3", "5"]
    hgrdsl.replay(problem_of(text), proof := solution.to_dict(), axes)
    with pytest.raises(hgrdsl.ReplayError):
        hgrdsl.replay(
            problem_of(text),
            {**proof["configurations"][0], "version": 2, "cases": proof["cases"]},
            axes,
        )


def test_a_drawing_chooses_a_root_only_if_it_is_to_scale(axes):
    drawn = TWO_TRIANGLES + " figure { A = (0, 0); B = (8, 0); C = %s } find length(A, C)"
    solution = solved(drawn % "(2.5, 4.33)", axes)
    assert (solution.exact, solution.cases[0]) == ("5", NEAREST)
    assert solve_text(drawn % "(4, 7)", axes).status == "ambiguous"


def test_a_special_case_is_declared_and_proves_no_claim(axes, monkeypatch):
    monkeypatch.setattr(method, "EFFORTS_BY_COORDINATES", [Effort(1, 10**6, is_special=True)])
    solution = solved(CEVIANS, axes)
    assert (solution.exact, solution.cases[0]) == ("1/6", SPECIAL_CASE)
    assert solve_text(CEVIANS.replace("find", "prove") + " = 1/6", axes).status == "stuck"


def test_a_rounded_given_that_the_others_imply_is_left_out(axes):
    givens = "length(A, B) = 4; length(B, C) = 5; angle(A, B, C) = 90; length(A, C) = 6.403"
    solution = solved(f"given {{ {givens} }} find distance(B, segment(A, C))", axes)
    assert solution.exact == "20*sqrt(41)/41"
    assert "AC = 6.403 is taken as rounded" in solution.warnings[0]


def test_an_equation_is_proved_only_if_it_is_exact(axes):
    givens = "given { convex(polygon(A, B, C, D)); concyclic(A, B, C, D) }"
    sides = "length(A, B) * length(C, D) + length(B, C) * length(A, D)"
    solved(f"{givens} prove length(A, C) * length(B, D) = {sides}", axes)
    near = f"{givens} prove 1.000000001 * length(A, C) * length(B, D) = {sides}"
    assert solve_text(near, axes).status == "stuck"


def test_a_policy_that_ranks_nothing_keeps_coordinates_away(axes):
    class Idle:
        def rank(self, situation):
            return ()

    assert solve_text(TRIPLE, axes, policy=Idle()).status == "stuck"


TAMPERINGS = {
    "the value": lambda proof: proof.update(value=4.0, exact="4"),
    "a step is dropped": lambda proof: proof["steps"].pop(2),
    "the last is dropped": lambda proof: proof["steps"].pop(),
    "a yield": lambda proof: proof["steps"][1].update(yields=["x(C) = 9"]),
    "the axes": lambda proof: proof["steps"][0].update(binding={"O": "A", "X": "Z"}),
    "a theorem": lambda proof: proof["steps"][1].update(theorem="pythagoras"),
    "the cases": lambda proof: proof.update(cases=[]),
    "the method": lambda proof: proof.update(method=None),
}


@pytest.mark.parametrize("tampering", TAMPERINGS)
def test_a_tampered_solution_does_not_replay(tampering, axes):
    TAMPERINGS[tampering](proof := json.loads(solve_text(TRIPLE, axes).render("json")))
    with pytest.raises(hgrdsl.ReplayError):
        hgrdsl.replay(problem_of(TRIPLE), proof, axes)


def test_a_saved_solution_replays(hgrc):
    saved = ROOT / "tests" / "saved" / "triple_angle.proof-2.json"
    replayed = hgrc("replay", ROOT / "examples" / "triple_angle.hgp", saved)
    assert replayed.stdout == "triple_angle: holds\n"


@pytest.mark.parametrize("form", ["html", "latex", "markdown"])
def test_it_is_written_in_every_format(form, axes):
    assert "Axes" in solve_text(CEVIANS, axes).render(form)


def test_a_theorem_with_axes_must_have_one_subject():
    report = Report()
    text = "theorem t { pattern { axes(); between(A, M, B); on(M, w) } equations { x(A) = x(A) + 0 * y(B) } }"
    compile_library([Source("test.hgm", text)], report)
    assert "must say what one statement or one measure comes to" in str(report.errors()[0])


def test_configurations_that_are_told_in_the_same_words_replay(pool):
    problem = problem_of("""given {
      center(O, w); on(A, w); on(B, w); on(C, w); on(D, w); between(A, E, C); between(B, E, D)
      segment(A, B); segment(C, D); length(B, E) = 12; length(C, D) = 30; length(D, E) = 17
    } prove measure(minor_arc(A, D, w)) = 2 * angle(E, C, D)""")
    saved = hgrdsl.solve(problem, pool, timeout=60).to_dict()
    assert saved["method"] == "coordinates"
    hgrdsl.replay(problem, saved, pool, timeout=60)
    saved["configurations"][0]["certificate"].pop()
    with pytest.raises(hgrdsl.ReplayError, match="certificate"):
        hgrdsl.replay(problem, saved, pool, timeout=60)
