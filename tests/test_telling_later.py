"""A solution's steps may be written when they are first read. Nobody should be able to tell."""

import copy
import dataclasses
import gc
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import hgrdsl
from hgrdsl import api
from hgrdsl.runtime.collector import ALLOCATIONS_BETWEEN_COLLECTIONS
from hgrdsl.runtime.proofs.narration import Narrator
from hgrdsl.runtime.search.policy import HeuristicPolicy
from hgrdsl.runtime.search.solver import Settings

EXAMPLES = Path(__file__).parent.parent / "examples"
PLAIN = hgrdsl.make_problem(
    ["triangle(P, Q, R)", "angle(P, R, Q) = 90", "length(P, R) = 8", "length(Q, R) = 15"],
    find="perimeter(triangle(P, Q, R))",
    positions={"P": (0, 8), "Q": (15, 0), "R": (0, 0)},
)


def timeless(solution):
    return dataclasses.replace(solution, seconds=0)


def test_steps_are_written_once_and_only_when_they_are_read(pool, monkeypatch):
    told, take = [], Narrator.take
    monkeypatch.setattr(Narrator, "take", lambda *args: told.append(1) or take(*args))
    solution = hgrdsl.solve(PLAIN, pool)
    assert (solution.status, solution.cases, solution.assumptions, told) == ("solved", (), (), [])
    with ThreadPoolExecutor(4) as threads:
        readings = list(threads.map(lambda _: solution.steps, range(4)))
    assert all(steps is readings[0] for steps in readings)
    assert len(told) == sum(1 + len(step.folded) for step in solution.steps) > 0


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.hgp")), ids=lambda path: path.stem)
def test_they_are_the_steps_that_would_have_been_written_at_once(pool, path):
    problem = hgrdsl.read_problem(path)
    at_once = api.solution_for(problem, pool, Settings(HeuristicPolicy(), 60))
    later = hgrdsl.solve(problem, pool, timeout=60)
    assert timeless(later).to_dict() == timeless(at_once).to_dict()


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_copy_has_them(pool, twin_of):
    twin = twin_of(hgrdsl.solve(PLAIN, pool))
    assert twin.steps
    assert timeless(twin) == timeless(hgrdsl.solve(PLAIN, pool))


def test_they_can_be_read_after_the_time_limit(pool, monkeypatch):
    solution, clock = hgrdsl.solve(PLAIN, pool), time.perf_counter
    monkeypatch.setattr(time, "perf_counter", lambda: clock() + 3600)
    assert solution.steps


def test_the_collector_is_left_as_the_host_had_it(pool):
    class Watching(HeuristicPolicy):
        def rank(self, situation):
            during.add(gc.get_threshold()[0])
            return super().rank(situation)

    before, during = gc.get_threshold(), set()
    try:
        gc.set_threshold(1234)
        with ThreadPoolExecutor(3) as threads:
            list(threads.map(lambda _: hgrdsl.solve(PLAIN, pool, Watching()), range(6)))
        assert (during, gc.get_threshold()[0]) == ({ALLOCATIONS_BETWEEN_COLLECTIONS}, 1234)
    finally:
        gc.set_threshold(*before)
