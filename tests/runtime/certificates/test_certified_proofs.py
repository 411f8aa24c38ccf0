import json
import pickle
from dataclasses import replace
from random import Random

import pytest
from helpers import ROOT, problem_of

import hgrdsl
from benchmarks.tampering import tampered
from hgrdsl.runtime.algebra import propagation

SIDES = "triangle(A, B, C); length(A, B) = 8; length(B, C) = 7"
PROBLEMS = {
    "root": ROOT / "examples/chords.json",
    "value": ROOT / "examples/trapezoid.hgp",
    "turns": ROOT / "examples/simson_line.hgp",
    "isolation": ROOT / "examples/triple_angle.hgp",
    "inverse": f"given {{ {SIDES}; length(A, C) = 6 }} find angle(A, B, C)",
    "whole": "given { triangle(A, B, C); length(A, B) = 1; length(B, C) = 5; length(A, C) = n; whole(n) } find n",
    "product": "given { length(A, B)^2 = 2 * length(C, D)^2; length(A, B) + length(C, D) = 1 } find length(C, D)",
    "sum": f"given {{ {SIDES} }} prove perimeter(triangle(A, B, C)) < 30",
    "premise": f"given {{ {SIDES}; angle(B, A, C) = 60 }} find length(A, C)",
}


def saved(problem, pool):
    return json.loads(hgrdsl.solve(problem, pool, timeout=None).render("json"))


@pytest.mark.parametrize("rule", PROBLEMS)
def test_a_proof_is_certified_and_no_tampering_passes(rule, pool):
    source = PROBLEMS[rule]
    problem = problem_of(source) if isinstance(source, str) else hgrdsl.read_problem(source)
    proof = saved(problem, pool)
    for part in proof["configurations"] or [proof]:
        assert rule in {line["rule"] for line in part["certificate"]}
    hgrdsl.replay(problem, proof, pool)
    for _, changed in tampered(proof, Random(rule)):
        with pytest.raises(hgrdsl.ReplayError):
            hgrdsl.replay(problem, changed, pool)


@pytest.mark.parametrize("slip", [lambda roots: roots[-1:], lambda roots: [roots[-1] + 1]])
def test_a_fault_in_the_solver_s_algebra_does_not_replay(slip, pool, monkeypatch):
    roots = propagation.real_roots
    monkeypatch.setattr(propagation, "real_roots", lambda coefficients: slip(roots(coefficients)))
    problem = problem_of("given { x^2 + 6 = 5 * x } find x")
    proof = saved(problem, pool)
    assert proof["status"] == "solved"
    with pytest.raises(hgrdsl.ReplayError, match="certificate"):
        hgrdsl.replay(problem, proof, pool)


def test_a_proof_outlives_the_wording_of_its_theorems(pool):
    problem = hgrdsl.read_problem(PROBLEMS["root"])
    reworded = tuple(replace(theorem, title="New", sentence="new") for theorem in pool)
    hgrdsl.replay(
        problem, saved(problem, pool), replace(pool, theorems=reworded, has_bundled=False)
    )


def test_a_supposed_root_does_not_hide_the_others(pool, monkeypatch):
    monkeypatch.setattr("hgrdsl.runtime.models.finder.MOST_UNKNOWNS_TO_MODEL", 0)
    problem = problem_of("given { x^2 + 6 = 5 * x } find x")
    with pytest.raises(hgrdsl.ReplayError, match="supposes a root"):
        hgrdsl.replay(problem, {**saved(problem, pool)["configurations"][0], "version": 2}, pool)


def test_a_solution_keeps_its_certificate_in_another_process(pool):
    solution = hgrdsl.solve(hgrdsl.read_problem(PROBLEMS["root"]), pool)
    assert pickle.loads(pickle.dumps(solution)).to_dict() == solution.to_dict()
