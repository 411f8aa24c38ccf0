import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from helpers import library_of

import hgrdsl
from hgrdsl.dqn.prover import training
from hgrdsl.dqn.prover.demonstrations import demonstrated
from hgrdsl.dqn.prover.prospects import prospects
from hgrdsl.dqn.prover.puzzles import puzzle_of, variation_of
from hgrdsl.dqn.prover.training import ProverTraining
from hgrdsl.dqn.weights import load_networks
from hgrdsl.runtime.closure.rules import rules_of

TRIANGLE = "a b c = triangle"
NEEDING_POINTS = {
    "nine-point radius": f"{TRIANGLE}; o = circle a b c; h = orthocenter a b c; m = midpoint b c; n = midpoint a h ? cong n m o a",
    "van aubel": "a b c d = quadrangle; e = psquare a b; f = psquare b c; g = psquare c d; h = psquare d a; p = midpoint b e; q = midpoint c f; r = midpoint d g; s = midpoint a h ? perp p r q s",
    "equal sides": f"{TRIANGLE}; d = eqdistance c a b; m = midpoint a c; n = midpoint b d ? eqangle a b m n m n c d",
}
PLAIN = f"{TRIANGLE}; e = foot b a c; f = foot c a b; o = circle a b c ? perp a o e f"


def constructed(text):
    return hgrdsl.read_problem({"constructions": text})


@pytest.fixture(autouse=True)
def _one_thread():
    torch.set_num_threads(1)


def test_the_shipped_policy_proves_what_needs_points_in_fewer_applications(pool):
    problems = list(map(constructed, NEEDING_POINTS.values()))
    ours, theirs = (
        [hgrdsl.solve(problem, pool, policy, None, max_steps=400) for problem in problems]
        for policy in ("dqn", "heuristic")
    )
    assert {solution.status for solution in ours} == {"solved"}
    assert 2 * sum(s.applications for s in ours) < sum(s.applications for s in theirs)
    for problem, solution in zip(problems, ours, strict=True):
        hgrdsl.replay(problem, json.loads(solution.render("json")), pool)


def test_a_proof_that_needs_no_point_is_shown_with_none(pool):
    solution = hgrdsl.solve(constructed(PLAIN), pool, "dqn", None)
    assert solution.status == "solved"
    assert sorted(solution.figure) == [*"abcefo"]


def test_a_look_at_the_closure_learns_nothing(pool):
    puzzle = puzzle_of(constructed(PLAIN), pool, 0)
    closure = puzzle.closure(rules_of(pool).plain)
    ranks = list(map(len, closure.knowledge.tables))
    rules, features = prospects(closure, puzzle.goal)
    assert len(rules) == len(features) > 1
    assert (closure.effort.applications, list(map(len, closure.knowledge.tables))) == (0, ranks)


def test_a_construction_that_it_never_met_needs_no_training(pool):
    [own] = library_of("""
        theorem halfway { pattern { points(U, V) }
          expansion { new M; collinear(U, M, V); length(M, U) = length(M, V) } }""").pool.on_any_points
    others = (t for t in pool if not (t.is_on_any_points and t.constructed))
    mine = replace(pool, theorems=(own, *others))
    solution = hgrdsl.solve(constructed(NEEDING_POINTS["equal sides"]), mine, "dqn", None)
    assert "halfway" in [part.theorem for step in solution.steps for part in (*step.folded, step)]


def test_generated_figures_fit_their_givens(pool):
    random, stock = np.random.default_rng(0), puzzle_of(constructed(PLAIN), pool, 0)
    for puzzle in (variation_of(stock, pool, random) for _ in range(8)):
        assert len(puzzle.positions) > len(stock.positions)
        assert all(map(puzzle.closure(()).knowledge.figure.holds, puzzle.givens))


def test_a_point_that_a_proof_needs_gives_a_demonstration(pool):
    puzzle = puzzle_of(constructed(NEEDING_POINTS["equal sides"]), pool, 0)
    choices = demonstrated(puzzle, pool, np.random.default_rng(0)).points
    assert choices
    assert all(0 < choice.is_right.mean() < 0.5 for choice in choices)


def test_a_run_that_is_taken_up_again_gives_the_same_network(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_FIGURES_OF_A_PROBLEM", 1)
    arguments = [constructed(NEEDING_POINTS["equal sides"]), constructed(PLAIN)], pool, 5, 3

    def interrupt(report):
        raise KeyboardInterrupt

    whole = ProverTraining(*arguments, print).run(tmp_path / "whole").state_dict()
    with pytest.raises(KeyboardInterrupt):
        ProverTraining(*arguments, interrupt).run(tmp_path / "broken")
    resumed = ProverTraining(*arguments, print).run(tmp_path / "broken").state_dict()
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)


def test_the_command_trains_the_prover_on_its_own_problems(hgrc, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_FIGURES_OF_A_PROBLEM", 1)
    problems, weights = tmp_path / "own.txt", tmp_path / "mine.safetensors"
    problems.write_text(f"{NEEDING_POINTS['equal sides']}\n{PLAIN}\n")
    result = hgrc("train", problems, "-o", weights, "--figures", 2)
    assert "keeps the shipped network" in result.stderr
    assert {*tmp_path.iterdir()} == {problems, weights}
    assert load_networks(weights).prover is not None
    solved = hgrc("solve", problems, "--policy", "dqn", "--weights", weights, "--timeout", 120)
    assert solved.exit_code == 0


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("a b c = triangel ? coll a b c", "left out 1: "),
        (f"{TRIANGLE} ? cong a b a c", "no proof needs an auxiliary point"),
    ],
)
def test_no_weights_are_written_where_nothing_was_learnt(hgrc, tmp_path, line, told):
    (problems := tmp_path / "own.txt").write_text(line)
    result = hgrc("train", problems, "-o", tmp_path / "w.safetensors", "--figures", 0)
    assert (result.exit_code, [*tmp_path.iterdir()]) == (1, [problems])
    assert told in result.stderr
