import json
import os
import subprocess
import sys
from dataclasses import replace
from itertools import count, islice, permutations

import pytest
from helpers import EMPTY, ROOT, library_of, problem_of, solve_text
from hypothesis import given, settings
from hypothesis import strategies as st

import hgrdsl
from hgrdsl.runtime import deadline
from hgrdsl.runtime.inference.firing import Firing
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.terms import names_in, rename
from hgrdsl.runtime.proofs.linearization import effort

THIRD_ANGLE = """given { triangle(A, B, C); angle(A, B, C) = 50; angle(B, C, A) = 60 }
                 find angle(C, A, B)"""
SSA = """given { triangle(A, B, C); angle(B, A, C) = 30; length(B, C) = 3; length(A, C) = 5 }
         %s find angle(A, B, C)"""


def test_geometry_comes_only_from_theorems(pool):
    assert solve_text(THIRD_ANGLE, pool).value == 70
    for problem in (
        THIRD_ANGLE,
        "given { between(A, M, B); length(A, M) = 1; length(M, B) = 2 } find length(A, B)",
        "given { center(O, w); on(A, w); on(B, w); length(O, A) = 2 } find length(O, B)",
        "given { between(A, O, B); segment(O, C); angle(A, O, C) = 50 } find angle(C, O, B)",
    ):
        assert solve_text(problem, EMPTY).status == "stuck"


def test_without_theorems_an_angle_is_still_its_rays_and_perpendicular_still_90():
    rays = "given { between(O, A, B); angle(A, O, C) = 50 } find angle(C, O, B)"
    assert solve_text(rays, EMPTY).value == 50
    square = "given { perpendicular(segment(O, A), segment(O, C)) } find angle(A, O, C)"
    assert solve_text(square, EMPTY).value == 90


def test_the_drawing_never_supplies_a_value(pool):
    problem = """given { triangle(A, B, C); length(A, B) = 4 }
                 figure { A = (0, 0); B = (4, 0); C = (0, 4) } find angle(B, A, C)"""
    assert solve_text(problem, pool).status == "stuck"


def test_the_proof_holds_only_what_the_answer_needs(pool):
    problem = """given { triangle(P, Q, R); angle(P, R, Q) = 90; length(P, R) = 3; length(Q, R) = 4
                         triangle(X, Y, Z); angle(X, Y, Z) = 20; between(P, M, R) }
                 find length(P, Q)"""
    [step] = solve_text(problem, pool).steps
    assert step.theorem == "pythagoras"
    assert step.relation == "△PQR has a right angle at R"
    assert step.equations == ("PQ^2 = PR^2 + QR^2",)


def test_two_roots_are_ambiguous_until_the_drawing_chooses(pool):
    undrawn = solve_text(SSA % "", pool)
    assert (undrawn.status, undrawn.value) == ("ambiguous", None)
    obtuse = solve_text(SSA % "figure { A = (0, 0); B = (2.7, 0); C = (4.3, 2.5) }", pool)
    assert obtuse.exact == "180 - asin(5/6)"
    assert obtuse.cases == ("∠ABC is obtuse, as drawn",)
    acute = solve_text(SSA % "figure { A = (0, 0); B = (6, 0); C = (4.3, 2.5) }", pool)
    assert acute.exact == "asin(5/6)"


def test_an_unknown_takes_its_positive_root():
    solution = solve_text("given { x^2 = 25 } find x", EMPTY)
    assert (solution.value, solution.cases) == (5, ("x takes its positive root",))
    assert solve_text("given { (x - 1) * (x - 2) = 0 } find x", EMPTY).status == "ambiguous"


@pytest.mark.parametrize(
    ("givens", "target"),
    [
        ("length(A, B) = 5; length(A, B) = 6", "length(A, B)"),
        ("length(A, B) = 2*x; length(A, B) = 10; length(C, D) = x; length(C, D) = 7", "x"),
        ("triangle(A, B, C); angle(A, B, C) = 100; angle(B, C, A) = 100", "angle(C, A, B)"),
        (
            "triangle(A, B, C); angle(A, B, C) = 100; angle(B, C, A) = 95; length(A, B) = 3",
            "length(B, C)",
        ),
        ("between(A, M, B); length(A, M) = 9; length(A, B) = 4", "length(M, B)"),
        ("length(A, B) = 1; length(B, C) = 2; length(A, C) = 10", "perimeter(triangle(A, B, C))"),
    ],
)
def test_a_clash_over_the_target_gives_no_answer(pool, givens, target):
    solution = solve_text(f"given {{ {givens} }} find {target}", pool)
    assert (solution.status, solution.value) == ("inconsistent", None)
    assert "length(A, B) = " in solution.message or "angle(A, B, C) = 100" in solution.message


def test_a_clash_within_rounding_is_a_warning_and_stated_values_win(pool):
    givens = "angle(A, C, B) = 90; length(A, C) = 1; length(B, C) = 1; length(A, B) = 1.41"
    solution = solve_text(f"given {{ {givens} }} find perimeter(triangle(A, B, C))", pool)
    assert solution.value == 3.41
    assert "within their rounding" in solution.warnings[0]


def test_a_clash_elsewhere_is_a_warning(pool):
    problem = THIRD_ANGLE.replace("= 60", "= 60; length(X, Y) = 1; length(X, Y) = 2")
    solution = solve_text(problem, pool)
    assert solution.value == 70
    assert "length(X, Y) = 2" in solution.warnings[0]


@pytest.mark.parametrize(
    ("problem", "value", "assumption"),
    [
        (
            """given { segment(A, B); length(A, M) = 3; length(M, B) = 4 }
               figure { A = (0, 0); M = (3, 0); B = (7, 0) } find length(A, B)""",
            7,
            "M lies on AB, as drawn",
        ),
        (
            """given { center(O, w); on(T, w); segment(P, T); radius(w) = 3; length(P, T) = 4 }
               figure { O = (0, 0); T = (0, 3); P = (4, 3) } find length(O, P)""",
            5,
            "PT touches w at T, as drawn",
        ),
    ],
)
def test_what_is_taken_from_the_drawing_is_listed_and_strict_refuses_it(
    pool, problem, value, assumption
):
    solution = solve_text(problem, pool)
    assert (solution.value, solution.assumptions) == (value, (assumption,))
    assert solve_text(problem, pool, strict=True).status == "stuck"


def test_the_time_limit_ends_a_run(pool, monkeypatch):
    ticks = count()
    monkeypatch.setattr(deadline.time, "perf_counter", lambda: next(ticks))
    solution = solve_text(THIRD_ANGLE, pool, timeout=2)
    assert (solution.status, solution.value) == ("timeout", None)


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        ("given { triangle(A, B, C) }", "no `find`"),
        ("given { midpiont(M, A, B) } find length(A, M)", "did you mean `midpoint`?"),
        ("given { midpoint(M, A) } find length(A, M)", "midpoint(point, point, point)"),
        (
            "given { midpoint(M, A, x); length(A, M) = 2 * x } find x",
            "both as a point and as a number",
        ),
        ("given { 1 / (x - x) = 2 } find x", "division by zero"),
    ],
)
def test_a_malformed_problem_is_invalid(pool, problem, cause):
    solution = solve_text(problem, pool)
    assert solution.status == "invalid"
    assert cause in solution.message


def test_a_host_policy_decides_what_is_tried(pool):
    class Only:
        def __init__(self, name):
            self.name, self.kinds = name, set()

        def rank(self, situation):
            self.kinds |= {kind for _, kind in situation.graph().nodes(data="kind")}
            return [theorem for theorem in situation.theorems if theorem.name == self.name]

    policy = Only("triangle_angle_sum")
    assert solve_text(THIRD_ANGLE, pool, policy=policy).applications == 1
    assert policy.kinds == {"point", "segment", "angle", "polygon"}
    assert solve_text(THIRD_ANGLE, pool, policy=Only("pythagoras")).status == "stuck"


def test_one_application_fires_every_match():
    pool = library_of(
        """theorem sum { pattern { between(A, M, B) }
                         equations { length(A, M) + length(M, B) = length(A, B) } }"""
    ).pool
    problem = """given { between(A, B, C); between(B, C, D)
                         length(A, B) = 1; length(B, C) = 2; length(C, D) = 3 } find length(A, D)"""
    solution = solve_text(problem, pool)
    assert (solution.value, solution.applications, len(solution.steps)) == (6, 1, 2)


@settings(max_examples=150)
@given(st.data())
def test_renaming_shuffling_and_mirroring_change_no_answer(library, data):
    examples = [e for t in library.theorems.values() for e in t.examples if e.expected is not None]
    example = data.draw(st.sampled_from(examples))
    problem = example.problem
    names = names_in(*(given.statement for given in problem.givens), problem.target)
    renaming = dict(zip(names, data.draw(st.permutations(names)), strict=True))
    givens = [replace(g, statement=rename(g.statement, renaming)) for g in problem.givens]
    changed = replace(
        problem,
        givens=tuple(data.draw(st.permutations(givens))),
        target=rename(problem.target, renaming),
        positions={
            renaming[name]: (3 * y + 7, 3 * x) for name, (x, y) in problem.positions.items()
        },
    )
    expected = float(constant_value(example.expected))
    assert hgrdsl.solve(changed, library.pool).value == pytest.approx(expected)


def test_results_do_not_depend_on_the_hash_seed():
    def results(seed):
        command = [sys.executable, "-m", "hgrdsl", "solve", "--format", "json"]
        files = sorted((ROOT / "examples").glob("*.[hj][gs][po]*"))
        environment = os.environ | {"PYTHONHASHSEED": seed}
        output = subprocess.run(
            [*command, *files], env=environment, capture_output=True, check=True
        )
        return [json.loads(line) | {"seconds": 0} for line in output.stdout.splitlines()]

    assert results("1") == results("2") != []


def test_a_problem_survives_a_trip_through_networkx(library):
    for theorem in list(library.theorems.values())[::2]:
        for example in (example for example in theorem.examples if example.expected is not None):
            graph = hgrdsl.to_networkx(example.problem, library.pool)
            solution = hgrdsl.solve(hgrdsl.from_networkx(graph), library.pool)
            expected = float(constant_value(example.expected))
            assert solution.value == pytest.approx(expected), theorem.name


def test_the_graph_has_every_kind_of_vertex_edge_and_attribute(pool):
    problem = problem_of(
        """given {
             center(O, w); measure(minor_arc(A, B, w)) = 60; length(A, B) = sqrt(2)
             similar(triangle(O, A, B), triangle(P, Q, R)); congruent(triangle(P, Q, R), triangle(X, Y, Z))
             parallel(segment(A, B), segment(Q, R)); angle(X, Y, Z) = 90
           }
           figure { O = (0, 0); A = (3, 0); B = (0, 4) } find radius(w)"""
    )
    graph = hgrdsl.to_networkx(problem, pool)
    kinds = {kind for _, kind in graph.nodes(data="kind")}
    assert kinds == {"point", "segment", "angle", "arc", "circle", "polygon"}
    types = {kind for *_, kind in graph.edges(data="type")}
    assert types == {"adjacency", "incidence", "parallel", "perpendicular", "similar", "congruent"}
    segment = graph.nodes["segment A B"]
    assert (segment["length"], segment["drawn_length"]) == (pytest.approx(2**0.5), 5)
    assert graph.graph["target"] == problem.target


@pytest.mark.parametrize(
    ("problem", "value"),
    [
        # The stated orders show that the ring ABDC crosses itself.
        (
            """given { on(A, w); on(B, w); on(C, w); on(D, w); between(P, B, A); between(P, C, D)
                       segment(A, C); segment(B, D); angle(B, A, C) = 20 } find angle(B, D, C)""",
            20,
        ),
        # The drawing picks a root before the rule of positive unknowns does.
        (
            """given { triangle(A, B, C); length(A, B) = length(A, C); angle(A, B, C) = x^2; angle(A, C, B) = 2*x + 24 }
               figure { A = (0, 1.43); B = (-5, 0); C = (5, 0) } find angle(B, A, C)""",
            148,
        ),
        (
            """given { triangle(A, B, C); between(A, H, B); segment(C, H); angle(A, C, B) = 90; angle(A, H, C) = 90
                       length(C, H) = 6; length(A, B) = 13 }
               figure { A = (0, 0); H = (4, 0); B = (13, 0); C = (4, 6) } find length(A, H)""",
            4,
        ),
        # Rounding puts this sine a hair above 1.
        (
            "given { triangle(A, B, C); length(A, B) = 6; length(B, C) = 10; angle(A, C, B) = 36.87 } find angle(A, B, C)",
            53.13,
        ),
        ("given { sin(2 * angle(A, B, C)) = -1/2; angle(A, B, C) < 135 } find angle(A, B, C)", 105),
        ("given { cos(x) = 1/2; x > 180 } find x", 300),
        ("given { x = 8 } find x^(1/3)", 2),
        ("given { sqrt(x + 2) = x } find x", 2),
        (
            "given { length(A, B)^2 = x + y; length(C, D)^2 = x + y } find length(A, B) / length(C, D)",
            1,
        ),
        ("given { square(A, B, C, D) } find angle(B, A, C)", 45),
    ],
)
def test_awkward_problems(pool, problem, value):
    assert solve_text(problem, pool).value == pytest.approx(value)


@pytest.mark.parametrize(
    ("problem", "status"),
    [
        (
            """given { triangle(A, B, C); triangle(D, C, B); length(A, B) = length(C, D); length(A, C) = length(B, D)
                       angle(A, B, C) = 70; angle(A, C, B) = 30 } find angle(A, B, D)""",
            "ambiguous",
        ),
        ("given { cos(2 * angle(A, B, C)) = 1/2 } find angle(A, B, C)", "ambiguous"),
        ("given { x * y = 0; x + y = 5 } find x", "ambiguous"),
        (
            """given { isosceles(A, B, C); length(A, B) = 4; length(B, C) = 7; angle(A, C, B) = 60 }
               figure { A = (0, 5); B = (-1.5, 0); C = (1.5, 0) } find length(A, C)""",
            "inconsistent",
        ),
        (
            "given { triangle(A, B, C); between(A, B, C); length(A, B) = 5; length(B, C) = 2 } find length(A, C)",
            "inconsistent",
        ),
        (
            "given { between(A, B, C); between(B, A, C); length(A, B) = 5; length(B, C) = 2 } find length(A, C)",
            "inconsistent",
        ),
        (
            "given { center(O, w); on(O, w); on(A, w); radius(w) = 3 } find length(O, A)",
            "inconsistent",
        ),
        (
            """given { angle(A, C, B) = 90; length(A, C) = 3; length(B, C) = 4; length(A, B) = 6 }
               find perimeter(triangle(A, B, C))""",
            "inconsistent",
        ),
        ("given { x = 9^12; y = x^12; z = y^12 } find z", "invalid"),
    ],
)
def test_no_answer_is_better_than_a_wrong_one(pool, problem, status):
    assert solve_text(problem, pool).status == status


def test_a_bare_ring_with_no_drawing_is_a_polygon_by_assumption(pool):
    ring = "segment(A, B); segment(B, C); segment(C, D); segment(D, A)"
    sides = "length(A, B) = 3; length(B, C) = 4; length(C, D) = 5; length(D, A) = 6"
    problem = f"given {{ {ring}; {sides} }} find perimeter(polygon(A, B, C, D))"
    assert solve_text(problem, pool).value == 18
    on_a_circle = "on(A, w); on(B, w); on(C, w); on(D, w)"
    problem = f"given {{ {ring}; {on_a_circle}; angle(A, B, C) = 90 }} find angle(C, D, A)"
    assert solve_text(problem, pool).value == 90


def test_an_order_is_not_assumed_where_another_gives_another_value(pool):
    problem = """given { segment(B, C); segment(D, A); parallel(segment(A, B), segment(C, D)); angle(A, B, C) = 50 }
                 find angle(B, C, D)"""
    solution = solve_text(problem, pool)
    assert (solution.status, solution.value) == ("ambiguous", None)
    assert [each["value"] for each in solution.candidates] == [50, 130]
    assert solve_text(problem, pool, strict=True).candidates == solution.candidates


def test_an_exact_value_too_long_to_write_is_rounded_and_says_so(pool):
    fan = (
        f"triangle(O, P{i}, P{i + 1}); length(P{i}, P{i + 1}) = {i + 3}; angle(O, P{i}, P{i + 1}) = {71 + i}"
        for i in range(11)
    )
    solution = solve_text(
        f"given {{ length(O, P0) = 10; {'; '.join(fan)} }} find length(O, P11)", pool
    )
    assert float(solution.exact) == pytest.approx(solution.value)
    assert "too long" in solution.warnings[0]


@settings(max_examples=12)
@given(st.permutations("ABCD"), st.randoms(use_true_random=False))
def test_with_rounded_givens_renaming_changes_not_even_the_last_digit(pool, names, random):
    def solved(a, b, c, d, shuffle):
        givens = [
            f"polygon({a}, {b}, {c}, {d}); segment({a}, {c}); segment({b}, {d})",
            f"length({a}, {b}) = length({a}, {d}); length({c}, {b}) = length({c}, {d})",
            f"length({a}, {d}) = sqrt(17); angle({a}, {b}, {d}) = 29.982",
            f"angle({a}, {b}, {c}) = 104.036",
            f"angle({c}, {b}, {d}) = 74.055",
        ]
        shuffle(givens)
        figure = f"{a} = (8, -4); {b} = (7, 0); {c} = (-6, 0); {d} = (5.04, -6.87)"
        text = f"given {{ {'; '.join(givens)} }} figure {{ {figure} }} find length({b}, {c})"
        return solve_text(text, pool).value

    assert solved(*names, random.shuffle) == solved(*"ABCD", list) == pytest.approx(13, abs=0.01)


def test_likely_slips_are_pointed_out(pool):
    solution = solve_text("given { triangle(A, B, C); AB = 3 } find angle(C, A, b)", pool)
    assert "the distance is `length(A, B)`" in solution.warnings[0]
    assert "did you mean `B`?" in solution.warnings[1]


def test_one_off_costs_are_off_the_clock(monkeypatch):
    clock = [0]
    monkeypatch.setattr(deadline.time, "perf_counter", lambda: clock[0])
    monkeypatch.setattr(deadline._pauses, "seconds", 0)
    limit = deadline.Deadline(5)
    with deadline.off_the_clock():
        clock[0] += 60
    limit.check()
    clock[0] += 6
    with pytest.raises(hgrdsl.HgrError):
        limit.check()


def test_the_effort_of_a_proof_does_not_depend_on_the_order_of_its_parts(pool):
    one_of_each_cost = {theorem.cost: theorem for theorem in pool}.values()
    firings = [Firing(theorem, {}, [], None, 0) for theorem in islice(one_of_each_cost, 6)]
    assert len({effort(order) for order in permutations(firings)}) == 1
