"""A policy may choose the prover's auxiliary points."""

import math
from itertools import cycle

import pytest
from helpers import ROOT

import hgrdsl

# The line through the midpoints of AC and BD makes equal angles with the equal sides AB and CD.
MIDLINE = hgrdsl.read_problem(
    {
        "constructions": "a b c = triangle; d = eqdistance c a b; m = midpoint a c; "
        "n = midpoint b d ? eqangle a b m n m n c d"
    }
)


class Constructing(hgrdsl.HeuristicPolicy):
    def __init__(self, construct):
        self.construct = construct


def points_added(solution):
    steps = (part for step in solution.steps for part in (*step.folded, step))
    return [step.theorem for step in steps if step.theorem.startswith("add_")]


def test_a_policy_says_which_point_and_where(pool):
    def middle_of_bc(offer):
        midpoints = (each for each in offer if each.theorem.name == "add_midpoint")
        return (each for each in midpoints if {*each.points.values()} == {"b", "c"})

    solution = hgrdsl.solve(MIDLINE, pool, Constructing(middle_of_bc), max_steps=60)
    assert (solution.status, points_added(solution)) == ("solved", ["add_midpoint"])
    [added] = (at for name, at in solution.figure.items() if name not in "abcdmn")
    b, c = solution.figure["b"], solution.figure["c"]
    assert [math.dist(added, b), math.dist(added, c)] == pytest.approx([math.dist(b, c) / 2] * 2)
    hgrdsl.replay(MIDLINE, solution, pool)


def test_an_offer_says_where_each_point_would_be(pool):
    seen = []
    hgrdsl.solve(MIDLINE, pool, Constructing(lambda offer: seen.extend(offer) or []))
    at = {(c.theorem.name, *c.points.values()): complex(*c.position) for c in seen}
    assert len(at) == len({*seen})
    beyond_a, beyond_b = at["add_point_reflection", "b", "a"], at["add_point_reflection", "a", "b"]
    assert at["add_midpoint", "a", "b"] == pytest.approx((beyond_a + beyond_b) / 2)


def test_with_no_points_the_search_ends(pool):
    solution = hgrdsl.solve(MIDLINE, pool, Constructing(lambda offer: []), timeout=None)
    assert solution.status == "stuck"
    assert "the policy picked no further point" in solution.message


def test_a_policy_that_only_ranks_gets_the_provers_own_points(pool):
    class Released:
        def rank(self, situation):
            return situation.theorems

    ours, theirs = (hgrdsl.solve(MIDLINE, pool, p, timeout=None) for p in (Released(), "heuristic"))
    assert points_added(ours)
    assert (ours.steps, ours.applications) == (theirs.steps, theirs.applications)


def test_no_more_are_taken_than_the_offer_has_room_for(pool):
    sizes = []

    def endless(offer):
        sizes.append(offer.size)
        return cycle(offer.suggested())

    assert hgrdsl.solve(MIDLINE, pool, Constructing(endless), timeout=None).status == "solved"
    assert sizes[0] == 8


@pytest.mark.parametrize("wrong", [None, 3, ["add_midpoint"]])
def test_anything_but_constructions_is_refused(pool, wrong):
    with pytest.raises(hgrdsl.ArgumentError, match="`construct` must give constructions"):
        hgrdsl.solve(MIDLINE, pool, Constructing(lambda offer: wrong))


def test_those_of_another_problem_are_refused(pool):
    kept = []
    hgrdsl.solve(MIDLINE, pool, Constructing(lambda offer: kept.extend(offer.suggested()) or []))
    with pytest.raises(hgrdsl.ArgumentError, match="of the offer that it was passed"):
        hgrdsl.solve(MIDLINE, pool, Constructing(lambda offer: kept))


def test_the_applications_that_are_told_are_those_that_the_limit_counts(pool):
    count = hgrdsl.solve(MIDLINE, pool, timeout=None).applications
    statuses = [
        hgrdsl.solve(MIDLINE, pool, timeout=None, max_steps=n).status for n in (count - 1, count)
    ]
    assert statuses == ["timeout", "solved"]


def test_a_policy_may_construct_before_the_hologram_is_stuck(pool):
    class AltitudeFirst(hgrdsl.HeuristicPolicy):
        def rank(self, situation):
            early = [t for t in situation.constructions if t.name == "trapezoid_altitude"]
            return [*early, *super().rank(situation)]

    problem = hgrdsl.read_problem(ROOT / "examples/trapezoid.hgp")
    early, late = (hgrdsl.solve(problem, pool, policy) for policy in (AltitudeFirst(), "heuristic"))
    assert early.exact == late.exact == "33*sqrt(3)"
    assert early.applications < late.applications
    hgrdsl.replay(problem, early, pool)
