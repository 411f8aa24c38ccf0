"""Problems that split into cases: by `or`, by root, and by how an undrawn figure may lie."""

import json

import pytest
from helpers import library_of, problem_of, solve_text

import hgrdsl

ISOSCELES = "given { isosceles(A, B, C); length(A, B) = %d; length(B, C) = %d } find perimeter(triangle(A, B, C))"
CIRCLE = "center(O, w); on(A, w); on(B, w); on(P, w); angle(A, O, B) = 80"
INSCRIBED = f"given {{ {CIRCLE} }} find angle(A, P, B)"
ALTITUDE = """given { triangle(A, B, C); on_line(D, segment(B, C)); angle(A, D, B) = 90
                      length(A, B) = 13; length(A, C) = 15; length(A, D) = 12 } find length(B, C)"""
SSA = "given { triangle(A, B, C); angle(B, A, C) = 60; length(A, B) = 8; length(B, C) = 7 } find length(A, C)"
ON_A_SEGMENT = "between(P, Q, S); between(P, R, S)"


def saved(text, pool, **options):
    return json.loads(solve_text(text, pool, **options).render("json"))


@pytest.mark.parametrize(
    ("problem", "values"),
    [
        (ISOSCELES % (5, 6), [16, 17]),
        (ISOSCELES % (40, 41), [121, 122]),
        (INSCRIBED, [40, 140]),
        (ALTITUDE, [4, 14]),
        (SSA, [3, 5]),
        ("given { center(O, w); on(A, w); on(B, w); on(C, w); angle(A, O, B) = 4 } find angle(A, C, B)", [2, 178]),
        ("given { angle(A, O, B) = 15; angle(B, O, C) = 35; angle(C, O, D) = 50; angle(D, O, E) = 65 } find angle(A, O, E)", [5, 35, 65, 95, 135, 165]),
        ("given { distance(P, segment(A, B)) = 0; length(A, B) = 10; length(A, P) = 3 } find length(P, B)", [7, 13]),
        ("given { collinear(A, B, C); length(A, B) = 3; length(B, C) = 5 } figure { A = (0, 0); C = (1, 0); B = (4, 0) } find length(A, C)", [2, 8]),
        ("given { x = 2 or x = 3 } find x + 1", [3, 4]),
        ("given { (x = 1 and y = 2) or (x = 5 and y = 1); z = 1 or z = 2 } find x + y * z", [3, 5, 6, 7]),
        ("given { x * y = 0; x + y = 5 } find x", [0, 5]),
        ("given { collinear(A, B, C); length(A, B) = 7; length(B, C) = 3 } find length(A, C)", [4, 10]),
        ("given { between(A, B, C) or between(A, C, B); length(A, B) = 7; length(B, C) = 3 } find length(A, C)", [4, 10]),
    ],
)  # fmt: skip
def test_several_values_are_candidates_each_with_its_steps(pool, problem, values):
    result = saved(problem, pool)
    assert (result["status"], result["value"]) == ("ambiguous", None)
    assert result["candidates"] == [{"value": value, "exact": str(value)} for value in values]
    assert {case["value"] for case in result["configurations"]} == {*values}
    hgrdsl.replay(problem_of(problem), result, pool)


@pytest.mark.parametrize(
    ("problem", "value"),
    [
        (ISOSCELES % (2, 5), 12),
        ("given { x = 2 or x = -2 } find x^2", 4),
        ("given { x = 2 or x = 3; x > 2 } find x", 3),
        (f"given {{ {CIRCLE}; opposite_sides(O, P, segment(A, B)) }} find angle(A, P, B)", 140),
        (f"given {{ {CIRCLE} }} find sin(angle(A, P, B)) / sin(40)", 1),
    ],
)
def test_one_value_is_the_answer(pool, problem, value):
    result = saved(problem, pool, verify=True)
    assert (result["value"], result["candidates"]) == (pytest.approx(value), [])
    assert result["verification"] == "agrees"
    hgrdsl.replay(problem_of(problem), result, pool)


@pytest.mark.parametrize("givens", ["x = 5 or x = 3; x = 2", "x = 5 or x = 3; 2 * x < 1"])
def test_an_or_with_no_possible_branch_is_a_clash(pool, givens):
    assert solve_text(f"given {{ {givens} }} find x", pool).status == "inconsistent"


def test_a_branch_with_no_value_leaves_no_answer(pool):
    solution = solve_text("given { x = 2 or y = 3 } find x", pool)
    assert (solution.status, solution.candidates) == ("stuck", ())
    assert "y = 3" in solution.message


def test_a_users_definition_with_or_splits_when_it_is_stated():
    own = library_of("define short(A, B) { segment(A, B); length(A, B) = 1 or length(A, B) = 2 }")
    solution = solve_text("given { short(P, Q) } find length(P, Q)", own.pool)
    assert [each["value"] for each in solution.candidates] == [1, 2]


def test_too_many_cases_are_refused_by_name(pool):
    givens = "; ".join(f"x{n} = 0 or x{n} = 1" for n in range(40))
    solution = solve_text(f"given {{ {givens} }} find x1 + x2", pool)
    assert solution.status == "invalid"
    assert "limit of 32" in solution.message


def test_a_result_says_whether_its_configurations_were_sampled(pool):
    assert "sampled" in solve_text(INSCRIBED, pool).cases[0]
    assert "enumerated" in solve_text(ALTITUDE, pool).cases[0]


def test_each_root_is_derived_in_its_own_figure(pool):
    solution = solve_text(SSA.replace("= 60", "= 30").replace("= 7", "= 5"), pool)
    assert [each["value"] for each in solution.candidates] == pytest.approx(
        [48**0.5 - 3, 48**0.5 + 3]
    )
    assert all(case.figure and not case.assumptions for case in solution.configurations)


def test_with_no_theorems_no_candidate_is_read_from_a_figure():
    solution = solve_text(SSA, library_of("").pool)
    assert (solution.value, solution.candidates) == (None, ())


def test_a_free_target_ends_the_search(pool):
    cevians = (
        "triangle(A, B, C); between(B, D, C); between(C, E, A); between(A, P, D); between(B, P, E)"
    )
    sides = "length(A, B) = 7; length(B, C) = 8; length(C, A) = 9"
    solution = solve_text(f"given {{ {cevians}; {sides} }} find length(A, P)", pool, max_steps=20)
    assert solution.status == "stuck"
    assert solution.message.startswith("AP is free")


@pytest.mark.parametrize(
    "problem",
    [
        # Each value recurs, in every place that D takes.
        "given { triangle(A, B, C); length(A, B) = 4; angle(A, B, C) = 50; between(B, D, C); segment(D, E) } find length(A, C)",
        # It is 1 wherever P is outside AB.
        "given { collinear(A, B, P); length(A, B) = 1; length(P, Q) = 10 } find abs(length(P, A) - length(P, B))",
    ],
)
def test_a_free_target_is_not_taken_for_many_configurations(pool, problem):
    assert " is free: " in solve_text(problem, pool).message


def test_a_claim_is_proved_in_every_configuration(pool):
    problem = f"given {{ {ON_A_SEGMENT} }} prove length(Q, R)^2 = (length(P, Q) - length(P, R))^2"
    result = saved(problem, pool)
    assert result["status"] == "solved"
    assert len(result["configurations"]) == 2
    hgrdsl.replay(problem_of(problem), result, pool)
    with pytest.raises(hgrdsl.ReplayError, match="leaves out a configuration"):
        hgrdsl.replay(problem_of(problem), {**result, "configurations": []}, pool)


@pytest.mark.parametrize(
    "problem",
    [
        "given { collinear(A, B, P); length(A, B) = 1; length(P, C) = 10 } prove abs(length(P, A) - length(P, B)) = 1",
        "given { x^2 = 4 } prove x != -2",
        """given { between(A, B, C); length(A, D) = 9; length(D, C) = 4; length(A, C) = 5; segment(P, Q)
                   perpendicular(segment(A, B), segment(P, Q)); perpendicular(segment(C, D), segment(P, Q)) }
           prove parallel(segment(A, B), segment(C, D))""",
    ],
)
def test_a_claim_is_not_proved_past_a_narrow_order_a_root_or_a_shared_line(pool, problem):
    assert solve_text(problem, pool).status == "stuck"


def test_a_claim_that_fails_in_one_branch_is_false(pool):
    solution = solve_text("given { isosceles(A, B, C) } prove length(A, B) = length(A, C)", pool)
    assert solution.status == "stuck"
    assert solution.counterexample


@pytest.mark.parametrize("problem", [ISOSCELES % (5, 6), INSCRIBED, ALTITUDE])
def test_replay_takes_no_case_for_the_whole(pool, problem):
    result = saved(problem, pool)
    first = result["configurations"][0]
    for forged in (
        {**first, "version": 2, "cases": first["cases"] + result["cases"]},
        {**result, "configurations": [first]},
        {**result, "candidates": result["candidates"][:1]},
        {**result, "configurations": []},
    ):
        with pytest.raises(hgrdsl.ReplayError):
            hgrdsl.replay(problem_of(problem), forged, pool)


@pytest.mark.parametrize("form", ["text", "markdown", "latex", "html"])
def test_every_format_shows_each_case(pool, form):
    written = solve_text(ISOSCELES % (5, 6), pool).render(form)
    assert written.index("16 or 17") < written.index("case 1") < written.index("case 2")


def test_a_proof_that_read_nothing_from_its_model_lists_none(pool):
    chain = "; ".join(
        f"triangle(O, P{n}, P{n + 1}); angle(O, P{n}, P{n + 1}) = 90; length(P{n}, P{n + 1}) = 1"
        for n in range(3)
    )
    problem = f"given {{ {chain}; length(O, P0) = 1 }} find length(O, P3)"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("hgrdsl.runtime.search.deduction.HEAD_START", 0)
        solution = solve_text(problem, pool)
    assert (solution.value, solution.cases, solution.figure) == (2, (), None)
