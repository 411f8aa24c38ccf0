"""Short proofs, proof goals, and the replay of saved ones."""

import copy
import json

import pytest
from helpers import EMPTY, ROOT, problem_of, solve_text

import hgrdsl

LADDER, TRAPEZOID = (ROOT / "examples" / f"{name}.hgp" for name in ("ladder", "trapezoid"))


def test_a_step_puts_numbers_in_and_says_what_it_yields(pool):
    problem = "given { angle(P, R, Q) = 90; triangle(P, Q, R); length(P, Q) = 12; length(Q, R) = 6 } find length(P, R)"
    [step] = solve_text(problem, pool).steps
    assert step.substituted == ("12^2 = PR^2 + 6^2",)
    assert step.yields == ("PR = 6 * sqrt(3) ≈ 10.392",)


@pytest.mark.parametrize(
    ("problem", "theorems"),
    [
        (  # not three uses of Pythagoras
            """given { triangle(A, B, C); between(A, H, B); angle(A, C, B) = 90; perpendicular(segment(C, H), segment(A, B))
                       length(A, H) = 4; length(H, B) = 9; length(B, C) = sqrt(117) } find length(C, H)""",
            ["pythagoras"],
        ),
        (  # not the angle sum and then a linear pair
            "given { triangle(A, B, C); between(B, C, D); angle(C, A, B) = 50; angle(A, B, C) = 60 } find angle(A, C, D)",
            ["exterior_angle"],
        ),
        (  # not the law of cosines
            """given { triangle(A, B, C); length(A, B) = 2; length(A, C) = 2; length(B, C) = 2 * sqrt(3)
                       angle(A, B, C) = 30; angle(B, C, A) = 30 } find angle(C, A, B)""",
            ["triangle_angle_sum"],
        ),
        (  # not by way of the third angles
            """given { triangle(A, B, C); triangle(D, E, F); angle(A, B, C) = 87; angle(D, E, F) = 87
                       angle(C, A, B) = 46; angle(F, D, E) = 46; length(A, B) = 16; length(B, C) = x; length(D, E) = 4; length(E, F) = 3 } find x""",
            ["similar_by_aa", "similar_sides"],
        ),
    ],
)
def test_the_shorter_and_more_elementary_way_is_shown(pool, problem, theorems):
    assert [step.theorem for step in solve_text(problem, pool).steps] == theorems


def test_bookkeeping_is_folded_away_and_each_step_yields(pool):
    problem = "given { center(O, w); on(A, w); on(B, w); between(O, B, P); length(O, A) = 5; length(B, P) = 3 } find length(O, P)"
    [step] = solve_text(problem, pool).steps
    assert [part.theorem for part in (*step.folded, step)] == ["radii", "radii", "segment_addition"]
    assert all(part.yields for part in step.folded)


SAS = "given { midpoint(M, A, C); midpoint(M, B, D); segment(A, B); segment(C, D) }"


@pytest.mark.parametrize(
    "claim",
    [
        "length(A, B) = length(C, D)",
        "congruent(triangle(A, M, B), triangle(C, M, D))",
        "parallelogram(A, B, C, D)",
        "length(A, M) < length(A, C) and angle(B, A, M) = angle(D, C, M)",
        "kite(A, B, C, D)",
    ],
)
def test_proof_goals(pool, claim):
    problem = problem_of(f"{SAS} prove {claim}")
    solution = hgrdsl.solve(problem, pool, verify=True)
    if claim.startswith("kite"):
        assert (solution.status, solution.verification) == ("stuck", "undetermined")
        return
    assert (solution.status, solution.value, solution.verification) == ("solved", None, "agrees")
    assert solution.steps
    hgrdsl.replay(problem, solution, pool)


def test_a_definition_that_no_theorem_asks_for_can_be_proved(pool):
    problem = (
        "given { between(A, M, B); length(A, M) = 3; length(A, B) = 6 } prove midpoint(M, A, B)"
    )
    assert solve_text(problem, pool).steps[-1].theorem == "midpoint.recognition"


def test_a_false_claim_is_called_false():
    solution = solve_text("given { x = 3 } prove 2 * x = 7", EMPTY)
    assert solution.status == "stuck"
    assert solution.message.startswith("the claim is false: 2 * x < 7")


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("Equals(LengthOf(Line(A,B)),LengthOf(Line(C,D)))", "solved"),
        ("Parallel(Line(A,B),Line(C,D))", "solved"),
        ("Parallelogram(A,B,C,D)", "solved"),
        ("Rhombus(A,B,C,D)", "stuck"),
        ("Perpendicular(Line(A,C),Line(B,D))", "stuck"),
        ("Triangle(A,B,C)", "invalid"),
    ],
)
def test_prove_in_the_formal_language_does_not_assume_its_claim(pool, claim, status):
    forms = ["Quadrilateral(A,B,C,D)", "IsMidpointOf(M,Line(A,C))", "IsMidpointOf(M,Line(B,D))"]
    problem = hgrdsl.read_problem({"logic_forms": [*forms, f"Prove({claim})"]})
    assert hgrdsl.solve(problem, pool).status == status


def saved(path, pool):
    problem = hgrdsl.read_problem(path)
    return problem, json.loads(hgrdsl.solve(problem, pool).render("json"))


def test_the_library_examples_all_replay(library):
    examples = [e.problem for t in library.theorems.values() for e in t.examples if e.should_fire]
    for problem in examples:
        hgrdsl.replay(
            problem, json.loads(hgrdsl.solve(problem, library.pool).render("json")), library.pool
        )


def swap_two_points(step):
    first, second = list(step["binding"])[:2]
    step["binding"] |= {first: step["binding"][second], second: "Q"}


ALTERATIONS = {
    "theorem": lambda step: step.update(theorem="thales"),
    "unknown theorem": lambda step: step.update(theorem="wishful_thinking"),
    "binding": swap_two_points,
    "ill-typed binding": lambda step: step.update(binding=dict.fromkeys(step["binding"], ("x", 1))),
    "relation": lambda step: step.update(relation="it is plain to see"),
    "equations": lambda step: step.update(equations=["AB = 1"]),
    "substituted": lambda step: step.update(substituted=["1 = 1"]),
    "yields": lambda step: step.update(yields=["AB = 99"]),
}


@pytest.mark.parametrize("path", [LADDER, TRAPEZOID], ids=lambda path: path.stem)
@pytest.mark.parametrize("alter", ALTERATIONS.values(), ids=ALTERATIONS)
def test_altering_a_step_fails_at_that_step(pool, path, alter):
    problem, proof = saved(path, pool)
    for number in range(1, len(proof["steps"]) + 1):
        altered = copy.deepcopy(proof)
        alter(altered["steps"][number - 1])
        with pytest.raises(hgrdsl.ReplayError) as caught:
            hgrdsl.replay(problem, altered, pool)
        assert caught.value.step == number


def test_a_step_whose_premise_is_gone_fails(pool):
    problem, proof = saved(LADDER, pool)
    del proof["steps"][2]
    with pytest.raises(hgrdsl.ReplayError, match=r"step 3: `similar.*does not follow"):
        hgrdsl.replay(problem, proof, pool)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"value": 4}, "the steps give 15/4"),
        ({"exact": "4"}, "the steps give 15/4"),
        ({"steps": []}, "do not reach the target"),
        ({"steps": "none"}, "must be a list"),
        ({"version": 3}, "reads formats up to 2"),
        ({"target": "area(TFW)"}, "`target` should be"),
        ({"givens": ["TF = 999"]}, "`givens` should be"),
        ({"givens": []}, "`givens` should be"),
        ({"givens": ["TF = 999"], "version": 1}, "`givens` should be"),
        ({"assumptions": ["TF is short"]}, "no part of this proof"),
        ({"cases": ["∠FTW is obtuse, as drawn"]}, "no part of this proof"),
        ({"verification": "disagrees"}, "`verification` should be 'agrees'"),
        ({"counterexample": {"F": [0, 0]}}, "`counterexample` should be"),
        ({"status": "stuck"}, "no proof"),
    ],
)
def test_a_result_must_be_what_its_steps_give(pool, change, message):
    problem, proof = saved(LADDER, pool)
    with pytest.raises(hgrdsl.ReplayError, match=message):
        hgrdsl.replay(problem, proof | change, pool)


def test_an_assumption_must_be_declared(pool):
    problem = problem_of(
        "given { segment(A, B); length(A, M) = 3; length(M, B) = 4 } figure { A = (0, 0); M = (3, 0); B = (7, 0) } find length(A, B)"
    )
    proof = hgrdsl.solve(problem, pool).to_dict()
    hgrdsl.replay(problem, proof, pool)
    with pytest.raises(hgrdsl.ReplayError, match="step 1"):
        hgrdsl.replay(problem, proof | {"assumptions": []}, pool)


def test_a_supposed_root_is_declared_and_replays():
    problem = problem_of("given { (x - 1) * (x - 5) = 0; y = (x - 3)^2 } find y")
    solution = hgrdsl.solve(problem, EMPTY)
    assert solution.value == 4
    hgrdsl.replay(problem, solution, EMPTY)


@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_proof_that_rests_on_models_replays(hgrc, version):
    saved = ROOT / "tests" / "saved"
    replayed = hgrc("replay", saved / "undrawn.hgp", saved / f"undrawn.proof-{version}.json")
    assert replayed.stdout == "undrawn: holds\n"


@pytest.mark.parametrize("version", [1, 2])
def test_the_command_checks_saved_proofs(hgrc, tmp_path, version):
    proof = ROOT / "tests" / "saved" / f"trapezoid.proof-{version}.json"
    assert hgrc("replay", TRAPEZOID, proof).stdout == "trapezoid: holds\n"
    wrong = hgrc("replay", LADDER, proof)
    assert (wrong.exit_code, wrong.stdout[:22]) == (1, "ladder: fails: step 1:")
    assert hgrc("replay", "--no-bundled", TRAPEZOID, proof).exit_code == 1
    batch = ROOT / "examples" / "homework.jsonl"
    (tmp_path / "all.jsonl").write_text(hgrc("solve", "--format=json", batch).stdout)
    assert hgrc("replay", batch, tmp_path / "all.jsonl").stdout.count("holds") == 3
