"""Nothing false is proved, and givens that can hold are never called a clash."""

import math
import random
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest
from helpers import ROOT, library_of, problem_of, solve_text

import hgrdsl

CASES = Path(__file__).with_name("trust")


def case(name):
    return hgrdsl.read_problem(CASES / f"{name}.hgp")


def with_theorems(pool, text):
    return replace(pool, theorems=(*library_of(text).pool, *pool))


@pytest.mark.parametrize(
    ("name", "status", "value"),
    [
        ("bow_tie", "invalid", None),
        ("chord_longer_than_diameter", "inconsistent", None),
        ("close_call_root", "ambiguous", None),
        ("distorted_root", "solved", 89.921),
        ("dumps_the_run", "solved", None),
        ("flat_triangle", "solved", None),
        ("near_diameter", "solved", 89.5),
        ("not_a_diameter", "stuck", None),
        ("redundant_area", "solved", 134.67),
        ("same_segment_undrawn", "ambiguous", None),
        ("sliver", "solved", 0.0555975),
        ("straight_by_lengths", "solved", 180),
        ("timeout_overrun", "ambiguous", None),
    ],
)
def test_awkward_figures(pool, name, status, value):
    solution = hgrdsl.solve(case(name), pool, timeout=60)
    assert (solution.status, solution.value) == (status, value and pytest.approx(value, rel=1e-4))
    if status == "solved":
        assert len(solution.steps) < 15
        assert all("within their rounding" in warning for warning in solution.warnings)
        hgrdsl.replay(case(name), solution, pool, timeout=60)


@pytest.mark.parametrize(
    ("name", "fails"),
    [
        ("acute_corner", lambda p: ((p["B"] - p["A"]).conjugate() * (p["D"] - p["A"])).real < 0),
        ("assumes_its_claim", lambda p: math.isclose(abs(p["D"] - p["O"]), 102)),
        ("hypotenuse_equals_leg", lambda p: abs(p["C"] - p["B"]) > 0),
    ],
)
def test_a_false_claim_gets_a_counterexample(pool, name, fails):
    solution = hgrdsl.solve(case(name), pool, timeout=60)
    assert solution.status == "stuck"
    assert fails(
        {point: complex(*at) for point, at in solution.to_dict()["counterexample"].items()}
    )
    assert all("False" in solution.render(form) for form in ("text", "markdown", "latex", "html"))


@pytest.mark.parametrize(
    ("claim", "verification"),
    [
        ("angle(D, A, B) < 90", "undetermined"),
        ("length(A, B) = length(B, C)", "undetermined"),
        ("length(A, B) = 2 * length(C, D)", "disagrees"),
        ("perpendicular(segment(A, B), segment(C, D))", "disagrees"),
        ("length(A, B) = length(C, D)", "agrees"),
    ],
)
def test_verification_tells_a_false_claim_from_an_unforced_one(pool, claim, verification):
    problem = f"given {{ parallelogram(A, B, C, D) }} prove {claim}"
    assert solve_text(problem, pool, verify=True).verification == verification


@pytest.mark.parametrize(
    "problem",
    [
        "given { parallel(segment(A, B), segment(C, D)); length(A, B) = length(C, D) } prove parallelogram(A, B, C, D)",
        """given { segment(A, B); segment(B, C); segment(C, D); segment(D, A) }
           figure { A = (0, 0); B = (4, 3); C = (4, 0); D = (0, 3) } prove polygon(A, B, C, D)""",
        "given { length(A, B) = 1; length(B, C) = 2; length(A, C) = 3 } prove triangle(A, B, C)",
        """given { segment(A, B); segment(M, C); length(A, M) = 3; length(M, B) = 4 }
           figure { A = (0, 0); M = (3, 0); B = (7, 0); C = (1, 1) } prove length(A, B) = 7""",
    ],
)
def test_a_claim_is_not_taken_from_its_own_words_or_from_appearances(pool, problem):
    assert solve_text(problem, pool).counterexample
    session = hgrdsl.Session(problem_of(problem), pool)
    session.run()
    assert session.solution().status == "stuck"


def test_a_drawn_size_is_listed_unless_the_givens_force_it(pool):
    figure = "figure { O = (0, 0); A = (5, 0); B = (0, 5); P = (-3, -4) }"
    circle = "center(O, w); on(A, w); on(B, w); on(P, w); segment(P, A); segment(P, B)"
    arc, angle = "measure(minor_arc(A, B, w))", "angle(A, P, B)"
    problem = problem_of(f"given {{ {circle}; {arc} = 80 }} {figure} find {angle}")
    drawn = hgrdsl.solve(problem, pool)
    assert (drawn.value, drawn.cases) == (40, ("∠APB < 90°, as drawn",))
    with pytest.raises(hgrdsl.ReplayError, match="does not declare"):
        hgrdsl.replay(problem, drawn.to_dict() | {"cases": []}, pool)
    forced = solve_text(f"given {{ {circle}; {angle} = 40 }} {figure} find {arc}", pool)
    assert (forced.value, forced.cases) == (80, ())


NEARLY_STRAIGHT = {
    "logic_forms": ["Equals(LengthOf(Line(A,M)),30)", "Equals(LengthOf(Line(M,B)),40)", "Find(LengthOf(Line(A,B)))"],
    "line_instances": ["AB"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("middle", "end", "value"),
    [([90, 2], [200, 0], 70), ([29.994, 0.6], [69.9895, 0], None)],
)
def test_a_picture_is_read_loosely_unless_it_is_to_scale(pool, middle, end, value):
    positions = {"A": [0, 0], "M": middle, "B": end}
    problem = hgrdsl.read_problem(NEARLY_STRAIGHT | {"point_positions": positions})
    assert hgrdsl.solve(problem, pool).value == value


@pytest.mark.parametrize(("height", "value"), [(2.3333, 7), (2.34, None), (2.4, None)])
def test_typed_coordinates_are_exact_but_for_their_rounding(pool, height, value):
    problem = f"""given {{ segment(A, B); length(A, M) = 3; length(M, B) = 4 }}
        figure {{ A = (0, 0.0001); M = (7, {height}); B = (9, 3) }} find length(A, B)"""
    assert solve_text(problem, pool).value == value


def test_an_assumption_that_the_givens_refute_is_not_made(pool):
    problem = """given { center(O, w); on(A, w); on(B, w); radius(w) = 10; length(O, D) = 12; between(A, O, B)
                         segment(D, A); segment(D, B) }
        figure { O = (0, 0); A = (-5, 0); B = (5, 0); D = (3, 4) } find angle(A, D, B)"""
    assert problem_of(problem).assumptions == ("D lies on w, as drawn",)
    assert solve_text(problem, pool).value is None


@pytest.mark.parametrize(
    ("givens", "target"),
    [
        ("isosceles(A, B, C); length(A, B) = 3; length(B, C) = 4; length(A, C) = 5", "perimeter(triangle(A, B, C))"),
        ("right_triangle(A, B, C); angle(A, B, C) = 50; angle(B, C, A) = 60", "angle(C, A, B)"),
        ("kite(A, B, C, D); length(A, B) = 3; length(B, C) = 4; length(C, D) = 5; length(D, A) = 6", "perimeter(polygon(A, B, C, D))"),
        ("square(A, B, C, D); length(A, B) = 3; length(B, C) = 4", "area(polygon(A, B, C, D))"),
        ("rhombus(A, B, C, D); length(A, B) = 3; length(A, C) = 7", "perimeter(polygon(A, B, C, D))"),
        ("triangle(A, B, C); length(A, B) = 3; length(B, C) = 4; length(A, C) = 7", "perimeter(triangle(A, B, C))"),
        ("polygon(A, B, C, D); length(A, B) = 1; length(B, C) = 1; length(C, D) = 1; length(D, A) = 9", "perimeter(polygon(A, B, C, D))"),
    ],
)  # fmt: skip
def test_an_impossible_figure_gives_no_value(pool, givens, target):
    assert (
        solve_text(f"given {{ {givens} }} find {target}", pool, timeout=60).status == "inconsistent"
    )


def test_givens_that_no_figure_fits_get_a_warning_where_no_clash_is_derived(pool):
    angles = "angle(D, A, B) = 80; angle(A, B, C) = 70; angle(B, C, D) = 95"
    problem = f"given {{ trapezoid(A, B, C, D); {angles}; length(A, B) = 2 * x; x = 2 }} find length(A, B)"
    assert "no figure was found" in solve_text(problem, pool, timeout=60).warnings[0]


@pytest.mark.parametrize(
    ("givens", "target"),
    [
        ("angle(A, C, B) = 90; length(A, C) = 3; length(B, C) = 4; angle(B, A, C) = 30", "length(A, B)"),
        ("length(A, B) = 5; length(A, C) = 5; angle(A, B, C) = 50; angle(B, C, A) = 60", "angle(B, A, C)"),
        ("length(A, B) = 5; length(A, C) = 9; angle(A, B, C) = 50; angle(B, C, A) = 60", "angle(B, A, C)"),
        ("length(A, B) = 5; length(A, C) = 6; length(B, C) = 7; angle(B, A, C) = 30", "area(triangle(A, B, C))"),
    ],
)  # fmt: skip
def test_no_cost_decides_whether_givens_clash(pool, givens, target):
    problem, verdicts = f"given {{ triangle(A, B, C); {givens} }} find {target}", set()
    for seed in range(5):
        chance = random.Random(seed)
        costs = (replace(t, cost=chance.randint(1, 9)) if t.cost and seed else t for t in pool)
        solution = solve_text(problem, replace(pool, theorems=tuple(costs)), timeout=60)
        verdicts.add((solution.status, solution.value))
    assert len(verdicts) == 1


def test_theorems_that_teach_nothing_use_up_no_budget(pool):
    [idle] = library_of("""theorem idle { pattern { triangle(A, B, C) }
        constraints { length(A, B) = 1000 * length(B, C) } equations { length(B, C) < length(A, B) } }""").pool
    crowded = replace(pool, theorems=(*(replace(idle, name=f"t{n}") for n in range(300)), *pool))
    problem = hgrdsl.read_problem(ROOT / "examples/trapezoid.hgp")
    assert hgrdsl.solve(problem, crowded, timeout=120).exact == "33*sqrt(3)"


def test_a_result_that_a_budget_cut_short_says_so(pool, monkeypatch):
    monkeypatch.setattr("hgrdsl.runtime.search.state.CONSTRUCTION_BUDGET", 0)
    no_axes = replace(pool, theorems=tuple(t for t in pool if not t.is_on_axes))
    solution = hgrdsl.solve(hgrdsl.read_problem(ROOT / "examples/trapezoid.hgp"), no_axes)
    assert solution.status == "stuck"
    assert "cut short" in solution.message


TANGENTS = [f"tan(angle({corner}))" for corner in ("B, A, C", "A, B, C", "A, C, B")]


@pytest.mark.parametrize("angles", [(30, 60), (90, 30), (45, 45)])
def test_an_instance_that_has_no_value_is_skipped(pool, angles):
    own = with_theorems(pool, f"""theorem a_sum {{ pattern {{ triangle(A, B, C) }}
        equations {{ {" + ".join(TANGENTS)} = {" * ".join(TANGENTS)} }} cost 0 }}""")  # fmt: skip
    problem = "given {{ triangle(A, B, C); angle(B, A, C) = {}; angle(A, B, C) = {} }} find angle(A, C, B)"
    solution = solve_text(problem.format(*angles), own)
    assert (solution.value, solution.warnings) == (180 - sum(angles), ())


def test_a_clash_between_theorems_names_them():
    pool = library_of("""
        theorem one "One" { pattern { triangle(A, B, C) } equations { area(triangle(A, B, C)) = 1 } }
        theorem two "Two" { pattern { triangle(A, B, C) } equations { area(triangle(A, B, C)) = 2 } }
    """).pool
    solution = solve_text(
        "given { point(A) ; triangle(A, B, C) } find area(triangle(A, B, C))", pool
    )
    assert solution.value is None
    assert "theorems clash" in solution.message
    assert "One, Two" in solution.message


def test_no_theorem_is_blamed_for_givens_that_hold_only_in_a_flat_figure(pool):
    givens = "segment(A, C); segment(B, C); between(A, D, B); segment(C, D); length(A, D) = 9"
    givens += "; length(A, C) = 5; angle(A, D, C) = angle(A, C, B)"
    positions = {"A": (0, 0), "B": (9, 0), "C": (3, 4), "D": (3, 0)}
    problem = hgrdsl.make_problem(givens.split("; "), find="length(A, B)", positions=positions)
    solution = hgrdsl.solve(problem, pool, timeout=60)
    assert solution.status != "solved"
    assert "theorems clash" not in solution.message


@pytest.mark.parametrize("corners", list(permutations("ABC")))
def test_an_inequality_follows_whichever_variables_were_eliminated(pool, corners):
    claim = "angle({1}, {0}, {2}) + angle({0}, {1}, {2}) < 180".format(*corners)
    assert solve_text(f"given {{ triangle(A, B, C) }} prove {claim}", pool).status == "solved"


CHORDS = "radius(w) = 5; on(A, w); on(B, w); on(C, w); length(A, B) = 6; length(B, C) = 8"
SPOKES = "length(O, A) = length(O, B) = length(O, C) = 5; length(A, B) = 6; length(B, C) = 8"
SIDE_SIDE_ANGLE = "angle(B, A, C) = 30; length(A, B) = 10; length(B, C) = "


@pytest.mark.parametrize(
    ("givens", "claim"),
    [
        (CHORDS, "length(A, C) < 3"),
        (SPOKES, "length(A, C) = 2.8"),
        (SIDE_SIDE_ANGLE + "9.99", "length(A, C) > 10"),
        (SIDE_SIDE_ANGLE + "9.999", "length(A, C) > 10"),
        (SIDE_SIDE_ANGLE + "9.999999", "length(A, C) > 10"),
    ],
)
def test_a_flat_or_thin_configuration_counts_like_any_other(pool, givens, claim):
    given = f"given {{ triangle(A, B, C); {givens} }}"
    assert solve_text(f"{given} prove {claim}", pool, timeout=60).status != "solved"
    assert solve_text(f"{given} find length(A, C)", pool, timeout=60).value is None


def test_a_drawn_triangle_is_not_proved_where_the_givens_flatten_it(pool):
    problem = """given { length(A, B) = 1; length(B, C) = 2; length(A, C) = 3 }
        figure { A = (0, 0); B = (1, 1); C = (3, 0) } prove triangle(A, B, C)"""
    assert solve_text(problem, pool, timeout=60).status == "stuck"


@pytest.mark.parametrize(
    ("givens", "target"),
    [
        ("on(A, w); on(B, w); on(C, w); between(A, B, C); length(A, B) = 2; length(B, C) = 3", "length(A, C)"),
        ("trapezoid(A, B, C, D); parallel(segment(A, B), segment(C, D)); length(A, B) = 10; length(C, D) = 6; length(B, C) = 3; length(D, A) = 7", "perimeter(polygon(A, B, C, D))"),
        ("rhombus(A, B, C, D); length(A, B) = 20; area(polygon(A, B, C, D)) = 402", "perimeter(polygon(A, B, C, D))"),
    ],
)  # fmt: skip
def test_a_figure_that_only_just_fails_is_not_answered_in_silence(pool, givens, target):
    solution = solve_text(f"given {{ {givens} }} find {target}", pool, timeout=60)
    assert solution.value is None or "impossible" in solution.warnings[0]


@pytest.mark.parametrize(
    ("givens", "claim", "verification"),
    [
        ("parallelogram(A, B, C, D)", "length(A, B) < length(C, D)", "disagrees"),
        ("length(A, B) = 1; length(B, C) = 1.000000000001", "length(A, B) = length(B, C)", "disagrees"),
        ("triangle(A, B, C)", "angle(A, B, C) < 179", "undetermined"),
    ],
)  # fmt: skip
def test_verification_of_a_claim_that_fails_narrowly_or_rarely(pool, givens, claim, verification):
    solution = solve_text(f"given {{ {givens} }} prove {claim}", pool, verify=True, timeout=60)
    assert solution.verification == verification


def test_lengths_of_very_different_sizes_have_a_model(pool):
    given = "given { angle(A, C, B) = 90; length(A, C) = 1; length(B, C) = 1000 }"
    assert solve_text(f"{given} find length(A, B)", pool, timeout=60).warnings == ()
    assert solve_text(f"{given} prove length(A, B) = 1001", pool, timeout=60).counterexample


@pytest.mark.parametrize(
    "problem",
    [
        # The rounded angle is redundant, and the target would be the ratio of two rounding errors.
        """given { polygon(A, B, C, D); between(A, E, C); between(B, E, D); angle(C, B, E) = 24.261
                   length(A, C) = 26; length(B, D) = 17; length(C, D) = 7; angle(C, D, E) = 62 }
           figure { A = (18.7241, -1.2442); B = (8.7985, 2.0912); C = (-9.1191, 0.6059); D = (-8.0716, -1.9184); E = (0, 0) }
           find angle(D, C, A)""",
        # Only a close call would make it a parallelogram, whose sides the perimeter fixes.
        """given { trapezoid(A, B, C, D); parallel(segment(A, B), segment(C, D)); perimeter(polygon(A, B, C, D)) = 60
                   length(A, D) = 16; length(B, C) = 16 }
           figure { A = (0, 0); B = (6.7270, 2.0429); C = (14.1142, 22.9504); D = (-1.2151, 18.2951) }
           find length(C, D)""",
    ],
)
def test_neither_rounding_nor_a_close_call_fixes_a_free_target(pool, problem):
    solution = solve_text(problem, pool, timeout=60)
    assert (solution.status, solution.value) == ("stuck", None)


def test_a_route_that_magnifies_rounding_gives_no_wrong_value(pool):
    givens = "triangle(A, B, C); area(triangle(A, B, C)) = 1.1366; length(A, B) = 15; angle(A, C, B) = 0.16; length(A, C) = 37"
    value = solve_text(f"given {{ {givens} }} find angle(C, A, B)", pool, timeout=60).value
    assert value is None or value == pytest.approx(0.2347, rel=0.01)


def test_a_presumed_ring_disproves_nothing(pool):
    givens = """segment(B, C); segment(D, A); parallel(segment(A, B), segment(C, D))
                angle(A, D, C) = 52; length(C, D) = 7; angle(B, C, D) = 70; length(A, D) = 23"""
    solution = solve_text(f"given {{ {givens} }} prove angle(C, B, A) = angle(B, C, D)", pool)
    assert solution.status == "solved"


def test_a_proof_replays_though_a_step_chose_a_root_that_it_does_not_need(pool):
    problem = problem_of(
        """given { segment(A, B); segment(B, C); segment(A, C); segment(D, A); segment(D, B); segment(D, C)
                   angle(A, C, D) = 26; length(B, C) = 16; length(A, B) = 21; length(A, C) = 37; length(B, D) = 14 }
           figure { A = (1.4632, 18.945); B = (0, 0); C = (-1.6442, -21.2893); D = (8.809, 8.8063) }
           prove angle(B, A, D) < 42"""
    )
    hgrdsl.replay(problem, hgrdsl.solve(problem, pool, timeout=60), pool, timeout=60)
