"""What a host needs of a session beyond matching: checks, constructions, search and facts."""

import json
import pickle
import random

import pytest
from helpers import ROOT, problem_of

import hgrdsl
from hgrdsl.runtime.search.state import State

SCALENE = "triangle(A, B, C); length(A, B) = 13; length(B, C) = 14; length(C, A) = 15"
FIGURE = "figure { A = (5, 12); B = (0, 0); C = (14, 0) }"
FOOT = ("between(B, H, C)", "perpendicular(segment(A, H), segment(B, C))")


def session_of(text, pool):
    return hgrdsl.Session(problem_of(text), pool, None)


@pytest.fixture
def ladder(pool):
    return hgrdsl.Session(hgrdsl.read_problem(ROOT / "examples/ladder.hgp"), pool)


@pytest.mark.parametrize(
    ("claim", "tolerance", "verdict"),
    [
        ("length(T, W) = 12", 0, "proved"),
        ("length(T, W) = 11", 0, "refuted"),
        ("angle(T, F, W) = 67.38", 0, "refuted"),
        ("angle(T, F, W) = 67.38", 0.005, "proved"),
        ("67.3 = angle(T, F, W)", 0.005, "refuted"),
        ("length(T, W) = 12 and length(T, L) < 1", 0.1, "refuted"),
        ("parallel(segment(T, F), segment(T, W))", 0, "refuted"),
    ],
)
def test_a_claim_is_proved_with_steps_or_refuted_with_a_figure(claim, tolerance, verdict, ladder):
    before, check = ladder.key(), ladder.check(claim, tolerance)
    assert check.verdict == verdict
    assert (bool(check.steps), bool(check.counterexample)) == (
        verdict == "proved",
        verdict == "refuted",
    )
    assert ladder.key() == before


def test_a_true_claim_that_no_theorem_gives_is_open(ladder):
    session = hgrdsl.Session(ladder.problem, hgrdsl.load_theorems(bundled=False))
    assert session.check("length(T, W) = 12").verdict == "open"


def test_a_run_may_go_towards_another_target(ladder):
    assert ladder.solution(prove="length(T, S) = 9").status == "solved"
    assert ladder.value("length(T, W)") is None
    assert ladder.run(find="length(T, W)")
    assert ladder.value("2 * length(T, W)") == 24
    assert ladder.run()
    assert (ladder.solution().target, ladder.value()) == ("LS", 3.75)


def test_hints_lead_to_the_answer_without_telling_it(ladder):
    while hint := ladder.hint():
        assert "3.75" not in hint.relation
        assert ladder.apply(hint)
    assert ladder.value() == 3.75


@pytest.mark.parametrize("figure", [FIGURE, ""])
def test_a_construction_is_a_step_that_replays_against_the_original(figure, pool):
    problem = problem_of(f"given {{ {SCALENE} }} {figure} find area(triangle(A, B, C))")
    session = hgrdsl.Session(problem, pool)
    session.construct("H", *FOOT)
    assert session.problem.positions.get("H") == (pytest.approx((5, 0)) if figure else None)
    session.run()
    proof = json.loads(session.solution().render("json"))
    assert (proof["exact"], proof["steps"][0]["title"]) == ("84", "Construction")
    hgrdsl.replay(problem, proof, pool)
    hgrdsl.replay(session.problem, proof, pool)
    assert session.solution(find="length(A, H)").exact == "12"
    proof["steps"][0]["equations"].append("length(B, H) = length(H, C)")
    with pytest.raises(hgrdsl.ReplayError, match=r"step 1: .*constrain"):
        hgrdsl.replay(problem, proof, pool)


@pytest.mark.parametrize(
    ("name", "statements", "cause"),
    [
        ("H", ("midpoint(H, B, C)", FOOT[1]), "constrain the old points"),
        ("H", (FOOT[0], "length(A, B) = length(A, C)"), "does not speak of H"),
        ("H", (FOOT[0], "length(B, H) = 20"), "constrain the old points"),
        ("H", ("midpoint(H, B, C)", "length(B, H) = 7.000000000001"), "not proved from the rest"),
        (
            "H",
            (FOOT[0], "length(B, H) + length(H, C) = 14.00000000001"),
            "not proved from the rest",
        ),
        ("H", ("between(B, H, Z)",), "names `Z`"),
        ("H", ("collinear(A, B, H)", "collinear(A, C, H)"), "old point"),
        ("A", FOOT, "has `A` already"),
        ("H", (), "at least one"),
        (3, FOOT, "not a name"),
    ],
)
def test_an_unsafe_construction_is_refused(name, statements, cause, pool):
    session = session_of(f"given {{ {SCALENE} }} {FIGURE} find angle(A, B, C)", pool)
    before = session.key()
    with pytest.raises(hgrdsl.HgrError, match=cause):
        session.construct(name, *statements)
    assert session.key() == before


def test_what_the_givens_make_true_constrains_nothing(pool):
    session = session_of(
        "given { triangle(A, B, C); length(A, B) = length(A, C) } find angle(A, B, C)", pool
    )
    session.construct("H", "midpoint(H, B, C)", FOOT[1])
    assert session.check("angle(B, A, H) = angle(H, A, C)").verdict == "proved"


def test_a_point_has_one_name_in_the_session_and_its_proof(pool):
    session = hgrdsl.Session(problem := hgrdsl.read_problem(ROOT / "examples/trapezoid.hgp"), pool)
    session.run()
    [foot] = {s.binding["H"] for s in session.solution().steps if s.theorem == "trapezoid_altitude"}
    assert session.value(f"length(D, {foot})") == pytest.approx(27**0.5)
    solution = session.solution(find=f"length(D, {foot})")
    assert solution.exact == "3*sqrt(3)"
    hgrdsl.replay(
        hgrdsl.Problem(**{**vars(problem), "target": solution.working.problem.target}),
        solution,
        pool,
    )


@pytest.mark.parametrize("name", ["ladder.hgp", "chords.json", "trapezoid.hgp"])
def test_actions_are_the_matches_that_teach(name, pool):
    session, chance = (
        hgrdsl.Session(hgrdsl.read_problem(ROOT / "examples" / name), pool),
        random.Random(0),
    )
    for _ in range(12):
        assert session.apply(chance.choice(session.actions()))
    listed = {(action.theorem, str(action.binding)) for action in session.actions()}
    for theorem in pool.plain:
        for match in session.matches(theorem)[:2]:
            assert session.fork().apply(match) == ((theorem, str(match.binding)) in listed), match


def test_equal_states_have_one_key_and_survive_pickling(ladder):
    first, second = [a for a in ladder.actions() if a.theorem.name == "segment_addition"]
    one, other = ladder.fork(), ladder.fork()
    assert one.apply(first)
    assert other.apply(second)
    assert len({ladder.key(), one.key(), other.key()}) == 3
    one.actions()
    assert one.apply(second)
    assert other.apply(first)
    copy = pickle.loads(pickle.dumps(one))
    assert len({one.key(), other.key(), copy.key()}) == 1
    assert copy.run()
    assert copy.value() == 3.75


def test_a_step_that_breaks_off_changes_nothing(ladder, monkeypatch):
    ladder.apply(ladder.actions()[0])
    before, action, fire = ladder.key(), ladder.actions()[0], State.fire

    def fire_and_fail(*arguments):
        fire(*arguments)
        raise hgrdsl.OutOfTimeError

    with monkeypatch.context() as patch:
        patch.setattr(State, "fire", fire_and_fail)
        with pytest.raises(hgrdsl.OutOfTimeError):
            ladder.apply(action)
    assert ladder.key() == before
    assert ladder.apply(action)


def test_facts_have_depths_and_premises_and_are_true(ladder):
    assert "length(T, W) = 12" in [f.replace("W, T", "T, W") for f in ladder.taught("pythagoras")]
    ladder.saturate()
    assert not ladder.actions()
    seen = set()
    for fact in ladder.facts():
        assert seen >= {*fact.premises}
        assert all(premise.depth < fact.depth for premise in fact.premises)
        seen.add(fact.statement)
    assert {f.statement for f in ladder.facts() if not f.depth} >= {"length(T, F) = 13"}
    for fact in random.Random(0).sample([f for f in ladder.facts() if " = " in f], 20):
        assert ladder.entails(fact.statement), fact


def test_an_impossible_figure_is_no_success(pool):
    sides = "triangle(A, B, C); length(A, B) = 1; length(B, C) = 2; length(C, A) = 10"
    session = session_of(f"given {{ {sides} }} find perimeter(triangle(A, B, C))", pool)
    session.apply("polygon_perimeter")
    assert session.value() is None
    assert not session.run()
    assert (session.value(), session.solution().status) == (None, "inconsistent")


def test_appearances_wait_until_the_givens_are_used_up(pool):
    sides = "segment(A, C); length(A, B) = 3; length(B, C) = 4"
    session = session_of(
        f"given {{ {sides} }} figure {{ A = (0, 0); B = (3, 0); C = (7, 0) }} find length(A, C)",
        pool,
    )
    assert not session.entails("between(A, B, C)")
    assert session.run()
    assert session.solution().assumptions


def test_positions_place_old_points_and_never_move_them(pool):
    session = session_of(
        "given { segment(O, A); segment(O, B); segment(O, C); angle(A, O, B) = 30; angle(B, O, C) = 50 } find angle(A, O, C)",
        pool,
    )
    session.add(positions={"O": (0, 0), "A": (9, 0), "B": (8.7, 5), "C": (1.7, 9.8)})
    assert session.apply("angle_addition")
    for positions in ({"A": (1, 1)}, {"Z": (1, 1)}):
        with pytest.raises(hgrdsl.ArgumentError):
            session.add(positions=positions)


def test_nothing_is_entailed_of_points_that_do_not_exist(ladder):
    assert not ladder.entails("length(Y, Z) > 0")
    with pytest.raises(hgrdsl.ProblemError, match="no `Y`"):
        ladder.check("length(Y, T) > 0")


@pytest.mark.parametrize(
    "call",
    [
        lambda s: s.check("x = 1", -1),
        lambda s: s.check("x = 1", "a"),
        lambda s: s.check(None),
        lambda s: s.run(find="x", prove="x = 1"),
        lambda s: s.apply(7),
    ],
)
def test_wrong_arguments_are_refused(call, ladder):
    with pytest.raises(hgrdsl.ArgumentError):
        call(ladder)
