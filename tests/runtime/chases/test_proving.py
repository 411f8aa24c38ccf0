import json
from dataclasses import replace

import pytest
from helpers import ROOT, library_of, problem_of, solve_text

import hgrdsl
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.library import compile_library
from hgrdsl.compiler.source import Source

REIM = """given { concyclic(A, B, P, Q); concyclic(A, B, R, S); collinear(P, A, R); collinear(Q, B, S) }
          prove parallel(segment(P, Q), segment(R, S))"""
TRIANGLE = "a b c = triangle"
EULER = f"{TRIANGLE}; o = circle a b c; h = orthocenter a b c; m = midpoint b c; n = midpoint a c; g = intersection_ll a m b n ? coll o g h"
FEET = f"{TRIANGLE}; e = foot b a c; f = foot c a b; o = circle a b c ? perp a o e f"
SQUARES = f"{TRIANGLE}; x = psquare a b; y = nsquare a c ? perp x c y b"


def constructed(text):
    return hgrdsl.read_problem({"constructions": text})


def proved(problem, pool):
    solution = hgrdsl.solve(problem, pool, timeout=None)
    assert (solution.status, solution.method) == ("solved", "chasing"), solution.message
    hgrdsl.replay(problem, json.loads(solution.render("json")), pool)
    return solution


def without(pool, unwanted):
    return replace(pool, theorems=tuple(theorem for theorem in pool if not unwanted(theorem)))


def theorems_in(solution):
    return [part.theorem for step in solution.steps for part in (*step.folded, step)]


@pytest.mark.parametrize(
    "name", ["varignon", "orthic_triangle", "simson_line", "euler_line", "nine_point_circle"]
)
def test_classic_theorems_are_proved_with_no_figure(name, pool):
    problem = hgrdsl.read_problem(ROOT / "examples" / f"{name}.hgp")
    solution = hgrdsl.solve(problem, pool, timeout=None)
    assert (solution.status, problem.positions) == ("solved", {})
    hgrdsl.replay(problem, solution, pool)


def test_an_angle_chase_is_a_chain_with_a_reason_for_each_link(pool):
    solution = proved(constructed(FEET), pool)
    assert solution.steps[0].yields == ("B, C, E and F are concyclic",)
    [chain] = solution.chains
    assert chain[0]["line"].startswith("∡(AO, EF) = ")
    assert chain[-1]["line"] == "= 90"
    reasons = sorted(link["reason"] for link in chain)
    assert len(reasons) == 2
    assert "O is the circumcenter" in " ".join(reasons)


def test_a_proof_that_reads_nothing_from_its_figure_covers_every_configuration(pool):
    solution = proved(problem_of(REIM), pool)
    assert (solution.cases, solution.configurations) == ((), ())
    assert "every configuration" in proved(constructed(FEET), pool).cases[0]


def test_a_proof_says_what_it_read_from_its_figure(pool):
    first, *others = proved(constructed(SQUARES), pool).cases
    assert first == "the proof is for the configuration of its figure"
    assert any("turn counterclockwise" in case for case in others)


def test_a_claim_that_holds_for_one_solution_of_a_construction_is_proved_for_that_one(pool):
    text = f"{TRIANGLE}; x = eq_triangle a b; y = eq_triangle a c ? cong x c y b"
    at = {name: complex(*place) for name, place in proved(constructed(text), pool).figure.items()}
    assert abs(at["x"] - at["c"]) == pytest.approx(abs(at["y"] - at["b"]))


def test_the_same_claim_in_the_rule_language_must_hold_in_every_configuration(pool):
    sides = "length(X, A) = length(X, B) = length(A, B); length(Y, A) = length(Y, C) = length(A, C)"
    text = f"given {{ triangle(A, B, C); {sides} }} prove length(X, C) = length(Y, B)"
    assert solve_text(text, pool).counterexample


def test_a_false_claim_is_refuted_before_any_search(pool):
    solution = hgrdsl.solve(constructed(FEET.replace("perp a o", "perp b o")), pool, verify=True)
    assert (solution.status, solution.tried, solution.verification) == ("stuck", 0, "disagrees")
    b, o, e, f = (complex(*solution.counterexample[name]) for name in "boef")
    assert abs(((b - o) / (e - f)).real) > 1e-3


def test_auxiliary_points_come_from_theorems_and_only_needed_ones_are_kept(pool):
    text = "o p q = iso_triangle; s = on_tline q p q; t = intersection_lt s o p p q ? cong o s o t"
    problem = constructed(text)
    solution = proved(problem, pool)
    made = [step.binding["X"] for step in solution.steps if step.theorem.startswith("add_")]
    used = [
        point
        for step in solution.steps
        for part in (*step.folded, step)
        for point in part.binding.values()
    ]
    assert 1 <= len(made) <= 2
    assert all(used.count(point) > 1 for point in made)
    assert solution.figure.keys() == {*"opqst", *made}
    assert "data-from" in solution.render("html")
    assert replace(solution, seconds=0) == replace(proved(problem, pool), seconds=0)
    assert hgrdsl.solve(problem, without(pool, lambda t: t.constructed)).status == "stuck"


def test_an_auxiliary_point_may_prove_to_be_one_that_the_figure_has(pool):
    text = f"{TRIANGLE}; l = midpoint b c; m = midpoint c a; n = midpoint a b; g = intersection_ll a l b m ? coll c g n"
    kept = {
        "add_crossing",
        "two_lines_meet_once",
        "one_point_of_a_ray",
        "midline",
        "one_direction",
        "similar_by_angles",
        "divided_alike",
    }
    few = without(pool, lambda t: t.is_on_any_points and t.name not in kept)
    assert "are one point" in str(proved(constructed(text), few))


def test_without_the_prover_s_theorems_nothing_is_chased(pool):
    bare = without(pool, lambda theorem: theorem.is_on_any_points)
    assert hgrdsl.solve(constructed(FEET), bare).status == "stuck"


def test_a_policy_limits_the_prover_s_theorems(pool):
    class NoCircles:
        def rank(self, situation):
            return [
                t for t in situation.theorems if t.name != "chord_by_angles" and not t.constructed
            ]

    solution = hgrdsl.solve(constructed(FEET), pool, NoCircles())
    assert "chord_by_angles" in theorems_in(hgrdsl.solve(constructed(FEET), pool))
    assert "chord_by_angles" not in theorems_in(solution)


def test_a_false_theorem_proves_nothing(pool):
    false = library_of("""theorem wishful { pattern { points(A, B, C); triangle(A, B, C) }
        equations { directed_angle(A, B, C) = 60 } cost 0 }""").pool
    solution = proved(constructed(FEET), replace(pool, theorems=(*false, *pool)))
    assert "wishful" not in theorems_in(solution)


@pytest.mark.parametrize(
    ("givens", "target", "exact"),
    [
        ("orthocenter(H, A, B, C); inside(H, triangle(A, B, C)); angle(B, A, C) = 50", "angle(B, H, C)", "130"),
        ("orthocenter(H, A, B, C); circumcenter(O, A, B, C); midpoint(M, B, C)", "length(A, H) / length(O, M)", "2"),
    ],
)  # fmt: skip
def test_the_closure_finds_values(givens, target, exact, pool):
    no_axes = without(pool, lambda theorem: theorem.is_on_axes)
    assert proved(problem_of(f"given {{ {givens} }} find {target}"), no_axes).exact == exact


def test_a_value_that_a_figure_only_suggests_is_not_told(pool):
    # The closure cannot use an area, so nothing derives the length that the models agree on.
    text = "given { square(A, B, C, D); area(polygon(A, B, C, D)) = 49 } find length(A, B)"
    only_the_prover = without(pool, lambda theorem: not theorem.is_on_any_points)
    assert solve_text(text, only_the_prover).status == "stuck"
    almost = "given { triangle(A, B, C); angle(A, B, C) = 50; angle(B, C, A) = 60.0000000001 } find angle(C, A, B)"
    assert solve_text(almost, only_the_prover).exact != "70"


def test_a_theorem_that_the_closure_cannot_hold_is_an_error():
    report = Report()
    text = "theorem t { pattern { points(A, B, C) } equations { area(triangle(A, B, C)) > 0 } }"
    compile_library([Source("test.hgm", text)], report)
    assert "a theorem with `points` cannot have `0 < area(triangle(A, B, C))`" in str(
        report.errors()[0]
    )


def moved(proof, name):
    proof["figure"][name][0] += 0.1


TAMPERINGS = {
    "a step is dropped": lambda proof: proof["steps"].pop(0),
    "steps are reversed": lambda proof: proof["steps"].reverse(),
    "a binding": lambda proof: proof["steps"][-1]["binding"].update(A="m", B="m"),
    "a theorem of the hologram's": lambda proof: proof["steps"][-1].update(theorem="pythagoras"),
    "a reason": lambda proof: next(s for s in proof["steps"] if s["chains"])["chains"][0][0].update(reason="obvious"),
    "a yield": lambda proof: proof["steps"][-1].update(yields=["AB = AC"]),
    "a case is hidden": lambda proof: proof["cases"].pop(),
    "a point is moved": lambda proof: moved(proof, "g"),
    "a point is missing": lambda proof: proof["figure"].pop("g"),
    "the method": lambda proof: proof.update(method=None),
}  # fmt: skip


@pytest.fixture(scope="module")
def euler(pool):
    return proved(constructed(EULER), pool).render("json")


@pytest.mark.parametrize("tampering", TAMPERINGS)
def test_a_tampered_proof_does_not_replay(tampering, euler, pool):
    TAMPERINGS[tampering](proof := json.loads(euler))
    with pytest.raises(hgrdsl.ReplayError):
        hgrdsl.replay(constructed(EULER), proof, pool)


def test_a_proof_in_one_configuration_does_not_pass_for_all(pool):
    givens = "collinear(A, B, C); length(A, B) = length(D, E); length(B, C) = length(E, F); collinear(D, E, F)"
    claim = "prove length(A, C) = length(D, F)"
    only_the_prover = without(pool, lambda theorem: not theorem.is_on_any_points)
    ordered = problem_of(f"given {{ {givens}; between(A, B, C); between(D, E, F) }} {claim}")
    proof = proved(ordered, only_the_prover).to_dict()
    with pytest.raises(hgrdsl.ReplayError):
        hgrdsl.replay(problem_of(f"given {{ {givens} }} {claim}"), proof, only_the_prover)


def test_a_saved_chase_replays(hgrc):
    saved = ROOT / "tests" / "saved" / "euler_line.proof-2.json"
    assert (
        hgrc("replay", ROOT / "examples" / "euler_line.hgp", saved).stdout == "euler_line: holds\n"
    )


def test_a_construction_must_say_just_where_its_point_is():
    report = Report()
    text = "theorem t { pattern { points(A, B) } expansion { new X; collinear(A, B, X) } }"
    compile_library([Source("test.hgm", text)], report)
    assert "nothing says just where `X` is" in str(report.errors()[0])


def test_given_says_what_the_circles_of_a_proof_are(pool):
    givens = """center(O, w); on(A, w); on(B, w); on(C, w); on(Z, v); on(Y, v); radius(v) = length(Y, Z)
                orthocenter(H, A, B, C); midpoint(M, B, C); midpoint(M, H, K)"""
    only_the_prover = without(pool, lambda theorem: not theorem.is_on_any_points)
    solution = proved(problem_of(f"given {{ {givens} }} prove on(K, w)"), only_the_prover)
    circles = [given for given in solution.givens if " w" in given or " v" in given]
    assert len(circles) == 4
    assert not any(" v" in given for given in circles)


def test_a_proof_is_the_same_each_time(pool):
    assert len({tuple(theorems_in(proved(constructed(EULER), pool))) for _ in range(4)}) == 1
