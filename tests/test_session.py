import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import is_dataclass
from enum import Enum
from fractions import Fraction

import pytest
from helpers import ROOT, problem_of

import hgrdsl
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.terms import (
    angle,
    length,
    parallel,
    pi,
    rhombus,
    segment,
    sqrt,
    triangle,
    unknown,
)

TRIANGLE = [triangle("A", "B", "C"), angle("A", "B", "C") == 50]
THIRD = angle("B", "A", "C")
EXAMPLES = sorted((ROOT / "examples").glob("*.hgp"))


@pytest.fixture
def session(pool):
    return hgrdsl.Session(hgrdsl.make_problem(TRIANGLE, find=THIRD), pool)


def test_terms_and_text_state_the_same_problem():
    x = unknown("x")
    built = hgrdsl.make_problem(
        [triangle("A", "B", "C"), length("A", "B") == 2 * x**2 - 0.1, x > pi], find=sqrt(x) / 2
    )
    written = problem_of(
        "given { triangle(A, B, C); length(A, B) = 2*x^2 - 0.1; x > pi } find sqrt(x) / 2"
    )
    mixed = hgrdsl.make_problem(
        ["triangle(A, B, C)", "length(A, B) = 2*x^2 - 0.1; x > pi"], find="sqrt(x) / 2"
    )
    for problem in (built, mixed):
        assert [g.statement for g in problem.givens] == [g.statement for g in written.givens]
        assert problem.target == written.target


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: hgrdsl.make_problem([angle("A", "B") == 3]), "`angle` takes"),
        (lambda: hgrdsl.make_problem([length("A", "B")]), "not a relation"),
        (lambda: hgrdsl.make_problem(["triangle(A, B"]), "breaks off"),
        (lambda: hgrdsl.make_problem([True]), "neither a term nor text"),
        (lambda: hgrdsl.make_problem(find="x; y"), "just one item"),
        (lambda: hgrdsl.make_problem(find=unknown("x") / 0), "division by zero"),
        (lambda: hgrdsl.make_problem(positions={"A": (0, float("nan"))}), "position of A"),
        (lambda: 1 < unknown("x") < 2, "no truth in Python"),
        (lambda: length("A B", "C"), "not a name"),
        (lambda: unknown("x") + Fraction(10**50), "40 digits"),
        (lambda: sum([unknown("x")] * 500), "nest at most"),
    ],
)
def test_a_malformed_problem_is_refused_with_its_cause(build, cause):
    with pytest.raises(hgrdsl.HgrError, match=cause):
        build()


def test_a_host_lists_applies_and_takes_the_proof(session, pool):
    session.add(angle("A", "C", "B") == 60)
    [match] = session.matches("triangle_angle_sum")
    assert match.binding == {"A": "A", "B": "B", "C": "C"}
    assert session.value() is None
    assert session.solution().status == "stuck"
    assert session.apply(match)
    assert not session.apply(match)
    assert (session.value(), session.value(THIRD / 7)) == (70, 10)
    assert session.entails(THIRD > 60)
    assert not session.entails(THIRD == 60)
    solution = session.solution()
    assert [step.theorem for step in solution.steps] == ["triangle_angle_sum"]
    hgrdsl.replay(session.problem, solution, pool)


def test_applying_one_match_leaves_the_others(session):
    session.add("triangle(D, E, F); angle(D, E, F) = 10; angle(E, F, D) = 20; angle(A, C, B) = 60")
    first, second = session.matches("triangle_angle_sum")
    session.apply(second)
    assert (session.value(), session.value("angle(E, D, F)")) == (None, 150)
    assert session.solution(prove="angle(E, D, F) = 150").status == "solved"
    assert first != second


def test_forks_go_their_own_ways(session):
    session.apply("triangle_angle_sum")
    fork = session.fork()
    session.add(angle("A", "C", "B") == 60)
    assert fork.value() is None
    fork.add(angle("A", "C", "B") == 30, segment("A", "D"))
    assert (session.value(), fork.value()) == (70, 100)
    assert fork.solution().givens != session.solution().givens


def test_a_match_from_another_fork_must_hold_here(session):
    fork = session.fork()
    fork.add(angle("A", "C", "B") == 90)
    with pytest.raises(hgrdsl.ArgumentError, match="does not match here"):
        session.apply(fork.matches("pythagoras")[0])
    with pytest.raises(hgrdsl.ArgumentError, match="did you mean `pythagoras`"):
        session.matches("pythagorus")


def test_a_call_that_fails_changes_nothing(session):
    before = session.problem
    for bad in ("on(D, A)", "rombus(polygon(A, B, C, D))", "A = 3"):
        with pytest.raises(hgrdsl.ProblemError):
            session.add(angle("A", "C", "B") == 60, bad)
    assert session.problem is before
    assert session.value("angle(A, C, B)") is None


def test_a_point_added_on_a_line_renames_the_angles(session):
    session.add("between(B, D, C)")
    assert session.value("angle(A, B, D)") == 50


def test_definitions_are_entailed_both_ways(pool):
    session = hgrdsl.Session(hgrdsl.make_problem([rhombus(*"ABCD")]), pool)
    assert not session.run()
    assert session.entails(parallel(segment("A", "B"), segment("C", "D")))
    assert session.entails("parallelogram(A, B, C, D)")
    assert not session.entails("square(A, B, C, D)")


def test_added_facts_that_clash_are_inconsistent(session):
    session.add(THIRD == 70, THIRD == 20)
    assert session.solution().status == "inconsistent"


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_session_reaches_what_solve_does(path, pool):
    problem = hgrdsl.read_problem(path)
    session, solved = hgrdsl.Session(problem, pool, None), hgrdsl.solve(problem, pool, timeout=None)
    if solved.method is None:
        assert any(session.run(max_steps=1) for _ in range(80))
    else:
        assert session.run()
    assert (session.solution().status, session.solution().exact) == ("solved", solved.exact)


def test_a_fork_of_a_hologram_shares_no_part_that_changes(pool):
    session = hgrdsl.Session(hgrdsl.read_problem(ROOT / "examples/trapezoid.hgp"), pool)
    session.run()
    state = session._position.state
    fork = state.forked(Deadline())

    def changeable(value, seen):
        is_part = type(value).__module__.startswith("hgrdsl") and hasattr(value, "__dict__")
        is_part = is_part and not is_dataclass(value) and not isinstance(value, Enum)
        if id(value) not in seen and (is_part or isinstance(value, dict | list | set)):
            seen[id(value)] = type(value)
            parts = vars(value) if is_part else value
            for part in parts.values() if isinstance(parts, dict) else parts:
                if not hasattr(part, "grounds"):
                    changeable(part, seen)
        return seen

    roots = [[each.goal, each.view, each.focus] for each in (state, fork)]
    ours, theirs = (changeable(root, {}) for root in roots)
    assert len(ours) > 100
    assert not [ours[shared] for shared in ours.keys() & theirs.keys()]


def test_a_step_budget_cuts_off_at_the_last_step_needed(pool):
    problem = hgrdsl.read_problem(ROOT / "examples/ladder.hgp")
    needed = hgrdsl.solve(problem, pool).applications
    assert hgrdsl.solve(problem, pool, max_steps=needed).status == "solved"
    short = hgrdsl.solve(problem, pool, max_steps=needed - 1)
    assert (short.status, short.message) == ("timeout", f"no answer within {needed - 1} steps")


def test_one_pool_serves_many_threads_and_limits_hold_in_them(pool, capfd):
    def outcome(path, timeout=None):
        return hgrdsl.solve(hgrdsl.read_problem(path), pool, timeout=timeout).to_dict() | {
            "seconds": 0
        }

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as threads:
            together = list(threads.map(outcome, EXAMPLES * 2))
            hurried = threads.submit(outcome, EXAMPLES[1], 1e-6).result()
    finally:
        sys.setswitchinterval(interval)
    assert together == list(map(outcome, EXAMPLES)) * 2
    assert hurried["status"] == "timeout"
    assert capfd.readouterr() == ("", "")


def test_every_public_exception_has_the_one_base():
    errors = [getattr(hgrdsl, name) for name in hgrdsl.__all__ if name.endswith("Error")]
    assert all(issubclass(error, hgrdsl.HgrError) for error in errors)


@pytest.mark.parametrize(
    ("script", "printed"),
    [
        ("host_solver", "LS = 15/4"),
        ("custom_policy", "ladder: solved"),
        ("step_checker", "refuted  length(L, S) = 4"),
        ("environment", "reached 3.75"),
        ("problem_generator", "Answer: "),
    ],
)
def test_the_example_programs_run(script, printed, pool, monkeypatch, capsys):
    monkeypatch.setattr("hgrdsl.load_theorems", lambda: pool)
    monkeypatch.setattr("sys.argv", [script, str(ROOT / "examples/ladder.hgp")])
    runpy.run_path(str(ROOT / f"examples/{script}.py"), run_name="__main__")
    assert printed in capsys.readouterr().out
