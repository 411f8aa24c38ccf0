import json
import math
import subprocess
import sys
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
import torch
from helpers import ROOT, library_of, problem_of
from safetensors.torch import load_file, save_file

import hgrdsl
from hgrdsl.dqn import agent, training
from hgrdsl.dqn.agent import Agent
from hgrdsl.dqn.episodes import CHANGED, SOLVED, UNCHANGED, effort
from hgrdsl.dqn.learner import Reward
from hgrdsl.dqn.lessons import lesson_of, lessons_of
from hgrdsl.dqn.rounds import identity_of
from hgrdsl.dqn.training import Plan, Training
from hgrdsl.dqn.words import theorem_words

EXAMPLES = sorted((ROOT / "examples").glob("*.hgp"))
SHIPPED = ROOT / "hgrdsl/dqn/weights.safetensors"
FAMILIES = [
    "given {{ triangle(A, B, C); angle(A, B, C) = {n}; angle(B, C, A) = 61 }} find angle(B, A, C)",
    "given {{ triangle(A, B, C); angle(A, B, C) = 90; length(A, B) = {n}; length(B, C) = 7 }} find length(A, C)",
    "given {{ triangle(A, B, C); angle(A, B, C) = 60; length(A, B) = {n}; length(B, C) = 7 }} find length(A, C)",
    "given {{ parallelogram(A, B, C, D); length(A, B) = {n}; length(C, D) = 2*x }} find x",
    "given {{ center(O, w); on(A, w); length(O, A) = {n} }} find area(w)",
]


def problems(numbers):
    return [problem_of(family.format(n=n)) for n in numbers for family in FAMILIES]


@pytest.fixture(autouse=True)
def _one_thread():
    torch.set_num_threads(1)


def test_a_tiny_training_improves_the_policy_on_problems_it_has_not_seen(pool, tmp_path):
    unseen = [lesson_of(problem, pool) for problem in problems([44, 45])]

    def cost(plan):
        network = Training([problems([20, 21])], pool, plan, print).run(
            tmp_path / str(plan.episodes)
        )
        return [
            sum(own)
            for own in zip(
                *(effort(lesson, pool, Agent(network)) for lesson in unseen), strict=True
            )
        ]

    (applied_before, tried_before), (applied, tried) = (
        cost(Plan(0, 0, 0, 0.8, 10)),
        cost(Plan(0, 80, 20, 0.8, 10)),
    )
    assert applied < 0.7 * applied_before
    assert tried < 0.3 * tried_before


def test_a_run_that_is_taken_up_again_gives_the_same_weights(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_STEPS_A_ROUND", 2)
    arguments = [problems([20])], pool, Plan(3, 4, 3, 0.8, 10)

    def interrupt(report):
        if report.startswith("pre-training"):
            raise KeyboardInterrupt

    whole = Training(*arguments, print).run(tmp_path / "whole").state_dict()
    with pytest.raises(KeyboardInterrupt):
        Training(*arguments, interrupt).run(tmp_path / "broken")
    with pytest.raises(hgrdsl.UnreadableFileError, match="differs in seed"):
        Training(*arguments[:2], Plan(4, 4, 3, 0.8, 10), print).run(tmp_path / "broken")
    reports = []
    resumed = Training(*arguments, reports.append).run(tmp_path / "broken").state_dict()
    assert "after 3 rounds" in reports[0]
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)


def test_a_run_is_known_again_when_its_theorems_are_loaded_afresh():
    pools = hgrdsl.load_theorems(), hgrdsl.load_theorems()
    first, again = (identity_of(problems([20]), pool) for pool in pools)
    fewer = identity_of(problems([20]), replace(pools[0], theorems=pools[0].theorems[1:]))
    assert first == again != fewer


def test_the_command_trains_weights_that_solve(hgrc, tmp_path):
    weights = tmp_path / "mine.safetensors"
    result = hgrc("train", *EXAMPLES, "-o", weights, "--pretraining-steps", 3, "--episodes", 2)
    assert "playing: 2/2" in result.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "mine.curve.png",
        "mine.safetensors",
    ]
    assert hgrc("solve", *EXAMPLES, "--policy", "dqn", "--weights", weights).exit_code == 0


def test_further_lessons_ask_for_other_measures_of_the_figure(pool):
    problem = hgrdsl.read_problem(ROOT / "examples/trapezoid.hgp")
    own, *further = lessons_of(problem, pool, 2, Random(0))
    assert own.problem is problem
    assert len({problem.target, *(lesson.problem.target for lesson in further)}) == 3
    assert all(hgrdsl.solve(lesson.problem, pool).status == "solved" for lesson in further)


def test_a_long_search_is_not_looked_at_after_every_application(pool, monkeypatch):
    looks, observe, asked = [], agent.observe, []
    monkeypatch.setattr(agent, "observe", lambda situation: looks.append(1) or observe(situation))
    session, policy = hgrdsl.Session(problems([20])[1], pool), hgrdsl.DqnPolicy()

    class Pretending:
        def rank(self, situation):
            for count in range(40):
                asked.append(
                    policy.rank(replace(situation, applied=situation.theorems[:1] * count))
                )
            return asked[0]

    session.run(Pretending(), max_steps=1)
    assert (len(asked), len(looks)) == (40, 22)


def test_slower_steps_earn_less():
    reward = Reward(alpha=0.5, sigma=10)(
        torch.tensor([SOLVED, SOLVED, CHANGED, UNCHANGED]), torch.tensor([0, 10, 10, 0])
    )
    penalty = 0.5 * (1 - math.exp(-1))
    assert reward.tolist() == pytest.approx([1, 1 - penalty, -penalty, -1])


def test_the_shipped_policy_gives_the_same_answers_in_fewer_tries_and_applications(pool, hgrc):
    everything = [*map(hgrdsl.read_problem, EXAMPLES), *problems([30])]
    ours, theirs = (
        [hgrdsl.solve(p, pool, policy) for p in everything] for policy in ("dqn", "heuristic")
    )
    assert [s.exact for s in ours] == [s.exact for s in theirs]
    assert sum(s.tried for s in ours) < sum(s.tried for s in theirs)
    assert sum(s.applications for s in ours) < 0.8 * sum(s.applications for s in theirs)
    lines = hgrc(
        "solve", *EXAMPLES, "--policy", "dqn", "--jobs", 2, "--format", "json"
    ).stdout.splitlines()
    assert [json.loads(line)["tried"] for line in lines] == [s.tried for s in ours[: len(EXAMPLES)]]


def test_the_agent_offers_every_theorem_once_and_never_asks_twice_of_one_state(pool):
    tries = []

    class Watching(hgrdsl.DqnPolicy):
        def rank(self, situation):
            ranked = list(super().rank(situation))
            plain = [t.name for t in ranked if t not in situation.constructions]
            assert sorted(plain) == sorted(t.name for t in situation.theorems)
            for theorem in ranked:
                tries.append((situation.view, situation.view.version, theorem))
                yield theorem

    stuck = problem_of("given { triangle(A, B, C); length(A, B) = 3 } find length(A, C)")
    assert hgrdsl.solve(stuck, pool, Watching()).status == "stuck"
    assert len(tries) == len(set(tries)) > 50


def test_a_theorem_is_known_by_its_form_so_new_ones_need_no_training(pool):
    first, second = islice(pool, 2)
    assert (
        theorem_words(replace(first, name="other", title="Other"))
        == theorem_words(first)
        != theorem_words(second)
    )
    own = library_of("""
        define golden(A, B, C) { triangle(A, B, C); length(A, B) = 1.6 * length(A, C) }
        theorem mine { pattern { golden(A, B, C) } equations { area(triangle(A, B, C)) = length(A, B)^2 } }""").pool
    problem = problem_of("given { golden(P, Q, R); length(P, R) = 5 } find area(triangle(P, Q, R))")
    assert hgrdsl.solve(problem, own, "dqn").value == 64


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.write_bytes(SHIPPED.read_bytes()[:5000]), "damaged"),
        (lambda path: save_file({"w": torch.zeros(1)}, path), "not weights of this policy"),
        (
            lambda path: save_file(load_file(SHIPPED), path, {"hgrdsl dqn": '{"version": 9}'}),
            "has format 9",
        ),
        (
            lambda path: save_file(
                {k: v * math.nan for k, v in load_file(SHIPPED).items()},
                path,
                {"hgrdsl dqn": '{"version": 1}'},
            ),
            "not numbers",
        ),
    ],
)
def test_bad_weights_get_a_message(spoil, cause, hgrc, tmp_path):
    spoil(tmp_path / "w")
    result = hgrc("solve", EXAMPLES[0], "--policy", "dqn", "--weights", tmp_path / "w")
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("module", "extra", "arguments"),
    [
        ("torch", "dqn", [EXAMPLES[0], "--policy", "dqn"]),
        ("distributed", "dask", [EXAMPLES[0], "--scheduler", "127.0.0.1:1"]),
        ("cv2", "vision", ["--text", "Find x.", "--image", ROOT / "examples/triangle.png"]),
    ],
)
def test_a_missing_extra_is_named(module, extra, arguments):
    program = f"import sys; sys.modules['{module}'] = None; from hgrdsl.cli import main; main()"
    run = subprocess.run(
        [sys.executable, "-c", program, "solve", *arguments], capture_output=True, text=True
    )
    assert run.returncode == 2
    assert f'pip install ".[{extra}]"' in run.stderr
