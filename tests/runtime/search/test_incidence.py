"""Collinear and concyclic points, and circles that a theorem draws."""

import json
from dataclasses import replace

import pytest
from helpers import EMPTY, library_of, matches_of, problem_of, solve_text

import hgrdsl
from hgrdsl import terms
from hgrdsl.reports.pictures.of_problem import problem_picture

THREE_AND_FIVE = "length(A, B) = 3; length(B, C) = 5"
ANY = "equations { 1 = 1 }"
CIRCUMCIRCLE = """
theorem draw { pattern { triangle(A, B, C) } expansion { new w; on(A, w); on(B, w); on(C, w) } }
theorem put_on {
  pattern { triangle(A, B, C); on(A, w); on(B, w); on(C, w) }
  constraints { angle(A, C, B) = 90 }
  equations { length(A, B) = 2 * radius(w) }
}
theorem sine {
  pattern { triangle(A, B, C); on(A, w); on(B, w); on(C, w) }
  equations { length(B, C) = 2 * radius(w) * sin(angle(B, A, C)) }
}
"""
RIGHT = "triangle(P, Q, R); angle(P, R, Q) = 90; angle(Q, P, R) = 30; length(P, Q) = 8"


def checked(text, pool):
    """The solution, once it has been replayed from JSON and drawn."""
    problem = problem_of(text)
    solution = hgrdsl.solve(problem, pool)
    assert solution.status == "solved", solution.message
    hgrdsl.replay(problem, json.loads(solution.render("json")), pool)
    assert "<svg" in solution.render("html")
    return solution


@pytest.mark.parametrize("given", ["collinear(C, A, B)", "on_line(A, segment(B, C))"])
@pytest.mark.parametrize(
    ("a", "value", "case"),
    [(0, 8, "B lies between A and C, as drawn"), (4, 2, "A lies between B and C, as drawn")],
)
def test_the_drawing_chooses_the_order_and_the_result_says_so(pool, given, a, value, case):
    figure = f"figure {{ A = ({a}, 0); B = (3, 0); C = (7, 0) }}"
    solution = checked(f"given {{ {given}; {THREE_AND_FIVE} }} {figure} find length(A, C)", pool)
    assert (solution.value, solution.cases) == (value, (case,))


def test_a_stated_order_is_not_put_down_to_the_drawing(pool):
    figure = "figure { A = (0, 0); B = (3, 0); C = (7, 0) }"
    givens = f"collinear(A, B, C); between(A, B, C); {THREE_AND_FIVE}"
    assert checked(f"given {{ {givens} }} {figure} find length(A, C)", pool).cases == ()


def test_with_no_drawing_the_written_order_is_not_assumed(pool):
    text = f"given {{ collinear(A, B, C); {THREE_AND_FIVE} }} find length(A, C)"
    assert solve_text(text, pool).value is None
    assert solve_text("given { collinear(A, B, C) } prove between(A, B, C)", pool).counterexample


def test_a_drawing_that_plainly_bends_the_line_gives_it_no_order(pool):
    figure = "figure { A = (0, 0); B = (3, 2); C = (7, 0) }"
    text = f"given {{ collinear(A, B, C); {THREE_AND_FIVE} }} {figure} find length(A, C)"
    assert solve_text(text, pool).value is None


def test_models_settle_an_order_that_the_givens_force(pool):
    text = "given { collinear(B, A, C); length(A, B) = 5; length(B, C) = 5 } find length(A, C)"
    assert checked(text, pool).value == 10


def test_a_drawn_order_that_cannot_be_does_not_blame_the_givens(pool):
    figure = "figure { A = (0, 0); C = (3, 0); B = (7, 0) }"
    text = f"given {{ collinear(A, B, C); {THREE_AND_FIVE} }} {figure} find length(A, C)"
    result = solve_text(text, pool)
    assert result.status == "ambiguous"
    assert [candidate["value"] for candidate in result.candidates] == [2, 8]
    assert "the drawing's orders" in result.warnings[0]


@pytest.mark.parametrize(
    ("givens", "claim"),
    [
        ("collinear(A, B, C); between(D, B, C)", "collinear(D, A, C, B)"),
        ("collinear(A, B, C); on_line(D, segment(A, B))", "on_line(D, segment(C, A))"),
        ("concyclic(A, B, C, D); concyclic(E, D, C, B)", "concyclic(E, A, B, C)"),
        ("concyclic(A, B, C, D, E, F, G, H, I)", "concyclic(I, C, A, G, E, B)"),
        ("on(A, w); on(B, w); on(C, w); on(D, w)", "concyclic(B, D, A, C)"),
        ("concyclic(A, B, C, D); on(A, w); on(B, w); on(C, w)", "on(D, w)"),
        ("concyclic(A, B, C, D); concyclic(A, B, C, E); on(C, w); on(D, w); on(E, w)", "on(A, w)"),
    ],
)
def test_two_points_fix_a_line_and_three_a_circle_with_no_theorem(givens, claim):
    assert checked(f"given {{ {givens} }} prove {claim}", EMPTY).steps == ()


@pytest.mark.parametrize(
    ("givens", "claim"),
    [
        ("collinear(A, B, C); collinear(C, D, E)", "collinear(A, B, D)"),
        ("concyclic(A, B, C, D); concyclic(A, B, E, F)", "concyclic(A, B, C, E)"),
        ("polygon(A, B, C, D)", "concyclic(A, B, C, D)"),
    ],
)
def test_fewer_do_not(pool, givens, claim):
    assert solve_text(f"given {{ {givens} }} prove {claim}", pool).counterexample


@pytest.mark.parametrize("shape", ["triangle(A, B, C)", "concyclic(A, B, C, D)"])
def test_collinear_points_clash_with_a_triangle_or_a_circle(pool, shape):
    solution = solve_text(f"given {{ {shape}; collinear(A, B, C) }} find length(A, B)", pool)
    assert "these givens clash: `collinear(A, B, C)`" in f"{solution.message} {solution.warnings}"


def test_a_pattern_matches_each_set_of_points_once():
    line, ring = (
        "given { between(P, Q, R); collinear(S, R, P) }",
        "given { concyclic(P, Q, R, S, T) }",
    )
    assert matches_of(f"pattern {{ collinear(A, B, C) }} {ANY}", line) == [
        "PQR",
        "PQS",
        "PRS",
        "QRS",
    ]
    assert len(matches_of(f"pattern {{ concyclic(A, B, C, D) }} {ANY}", ring)) == 5


@pytest.mark.parametrize(
    ("text", "theorem"),
    [
        (
            """given {
                 triangle(A, B, C); between(B, D, C); between(A, E, C)
                 perpendicular(segment(A, D), segment(B, C)); perpendicular(segment(B, E), segment(A, C))
               } prove concyclic(A, B, D, E)""",
            "right_angles_on_a_circle",
        ),
        (
            """given {
                 triangle(A, B, C); between(B, D, C); between(A, E, C); between(A, F, B)
                 bisects(D, B, A, C); bisects(E, A, B, C); bisects(F, A, C, B)
                 between(A, P, D); between(B, P, E)
               } prove collinear(C, P, F)""",
            "ceva_converse",
        ),
        (
            """given { triangle(A, B, C); parallelogram(A, B, C, P); parallelogram(A, C, B, Q) }
               prove on_line(A, segment(P, Q))""",
            "one_parallel",
        ),
    ],
)
def test_theorems_conclude_them(pool, text, theorem):
    no_prover = replace(pool, theorems=tuple(t for t in pool if not t.is_on_any_points))
    assert theorem in [step.theorem for step in checked(text, no_prover).steps]


def test_an_angle_that_turns_out_to_be_nothing_is_no_clash(pool):
    text = "given { angle(A, B, C) = 180; length(A, B) = 2; length(B, C) = 6 } find length(A, C)"
    solution = checked(text, pool)
    assert (solution.value, solution.warnings) == (8, ())


@pytest.mark.parametrize("figure", ["", "figure { P = (0, 0); Q = (8, 0); R = (6, 3.5) }"])
def test_a_theorem_draws_a_circle_with_or_without_a_drawing(figure):
    pool = library_of(CIRCUMCIRCLE).pool
    solution = checked(f"given {{ {RIGHT} }} {figure} find length(Q, R)", pool)
    assert (solution.value, solution.steps[0].theorem) == (4, "draw")


def test_a_circle_that_the_figure_has_is_not_drawn_again():
    pool = library_of(CIRCUMCIRCLE).pool
    session = hgrdsl.Session(
        problem_of(f"given {{ {RIGHT}; on(P, v); on(Q, v); on(R, v) }} find z"), pool
    )
    assert not session.apply("draw")


def test_a_new_circle_may_come_with_its_center():
    pool = library_of(CIRCUMCIRCLE.replace("new w;", "new O, w; center(O, w);")).pool
    figure = "figure { P = (0, 0); Q = (8, 0); R = (6, 3.5) }"
    solution = checked(f"given {{ {RIGHT} }} {figure} find length(Q, R)", pool)
    assert solution.working.constructed["O"] == pytest.approx((4, 0), abs=0.1)


def test_only_a_point_or_a_circle_can_be_new(hgrc, tmp_path):
    path = tmp_path / "t.hgm"
    path.write_text("theorem t { pattern { segment(A, B) } expansion { new s; on_line(A, s) } }")
    assert (
        "only a point or a circle can be new, and not the segment `s`" in hgrc("check", path).output
    )


def test_they_can_be_stated_from_python(pool):
    givens = [terms.concyclic(*"DBAC"), terms.polygon(*"ABCD"), terms.angle(*"ABC") == 70]
    solution = hgrdsl.solve(hgrdsl.make_problem(givens, find=terms.angle(*"ADC")), pool)
    assert solution.value == 110
    assert "D, B, A and C are concyclic" in solution.givens


def test_a_picture_has_their_circle_once(pool):
    givens = (
        "concyclic(A, B, C, D); concyclic(B, C, D, E); polygon(A, B, C, D); angle(A, B, C) = 70"
    )
    picture = problem_picture(solve_text(f"given {{ {givens} }} find angle(A, D, C)", pool).working)
    [circle] = picture.circles.values()
    radii = [abs(at - circle.centre) for at in picture.points.values()]
    assert radii == pytest.approx([circle.radius] * 5)
