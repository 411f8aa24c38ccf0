"""The Python API as release 0.1.0 documented it. A program that used it must keep working."""

import json
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import networkx as nx
import pytest

import hgrdsl
from hgrdsl import terms
from hgrdsl.terms import angle, area, length, pi, segment, sqrt, triangle, unknown

FILES = Path(__file__).parent / "files"
NAMES = """ArgumentError DqnPolicy HeuristicPolicy HgrError Match MissingExtraError OutOfTimeError
Policy Pool Problem ProblemError ReplayError Session Situation Solution Status Step Theorem
TheoremError UnreadableFileError Verification from_networkx load_pool load_theorems make_problem
read_problem replay solve to_networkx"""
RIGHT = "triangle(P, Q, R); angle(P, R, Q) = 90; length(P, R) = 8; length(Q, R) = 15"
PLACES = {"P": (0, 8), "Q": (15, 0), "R": (0, 0)}
# Only the drawing says that M lies on AB.
DRAWN = {
    "logic_forms": ["Equals(MeasureOf(Angle(A, M, C)), 123)", "Find(MeasureOf(Angle(C, M, B)))"],
    "line_instances": ["AB", "AM", "MB", "MC"],
    "point_positions": {"A": [0, 100], "M": [100, 100], "B": [200, 100], "C": [154, 16]},
}


@pytest.fixture
def right():
    return hgrdsl.make_problem([RIGHT], find="length(P, Q)", positions=PLACES, id="right")


@pytest.fixture
def open_angles():
    x = unknown("x")
    givens = [triangle("A", "B", "C"), angle("A", "B", "C") == 3 * x + 5, "angle(B, C, A) = 55"]
    return hgrdsl.make_problem(givens, find=x)


def solved(pool, givens, find, **options):
    return hgrdsl.solve(hgrdsl.make_problem([givens], find=find), pool, **options)


def python(code):
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_names():
    for name in NAMES.split():
        assert name in hgrdsl.__all__
        assert callable(getattr(hgrdsl, name))
    assert isinstance(hgrdsl.__version__, str)


def test_exception_relationships():
    assert issubclass(hgrdsl.HgrError, Exception)
    for name in NAMES.split():
        if name.endswith("Error"):
            assert issubclass(getattr(hgrdsl, name), hgrdsl.HgrError)
    assert issubclass(hgrdsl.ArgumentError, ValueError)
    assert issubclass(hgrdsl.MissingExtraError, ImportError)


def test_load_theorems():
    assert list(hgrdsl.load_theorems(bundled=False)) == []
    bundled = hgrdsl.load_theorems()
    assert isinstance(bundled, hgrdsl.Pool)
    [theorem] = [theorem for theorem in bundled if theorem.name == "pythagoras"]
    assert isinstance(theorem, hgrdsl.Theorem)
    assert (theorem.title, theorem.cost, theorem.proving) == ("Pythagorean theorem", 2, False)

    paths = str(FILES / "theorems/triangles.hgm"), FILES / "theorems/words.hgm"
    names = {theorem.name for theorem in hgrdsl.load_theorems(*paths, bundled=False)}
    assert {"own_hinge", "own_quarter"} <= names
    assert not {"pythagoras", "own_disc"} & names


def test_a_users_theorem_shadows_a_bundled_one(tmp_path):
    (tmp_path / "mine.hgm").write_text(
        'theorem circle_area "Mine" { pattern { circle(w) }; equations { area(w) = pi * radius(w)^2 } }'
    )
    pool = hgrdsl.load_theorems(tmp_path, bundled=True)
    assert [theorem.title for theorem in pool if theorem.name == "circle_area"] == ["Mine"]


def test_theorem_error_has_every_error(tmp_path):
    (tmp_path / "bad.hgm").write_text(
        "theorem one { pattern { segment(A, B) }; equations { lenght(A, B) = 1 } }\n"
        "theorem two { pattern { segment(A, B) }; equations { length(A, Z) = 1 } }\n"
    )
    with pytest.raises(hgrdsl.TheoremError) as caught:
        hgrdsl.load_theorems(tmp_path / "bad.hgm", bundled=False)
    found = caught.value.diagnostics
    assert [(d.severity, d.code) for d in found] == [
        ("error", "unknown-name"),
        ("error", "unbound-name"),
    ]
    assert "lenght" in found[0].message
    assert "bad.hgm:2:" in str(found[1])


def test_unreadable_files(tmp_path):
    for load, name in [
        (hgrdsl.load_theorems, "none.hgm"),
        (hgrdsl.read_problem, "none.hgp"),
        (hgrdsl.load_pool, "none.json"),
        (hgrdsl.DqnPolicy, "none.safetensors"),
    ]:
        with pytest.raises(hgrdsl.UnreadableFileError):
            load(tmp_path / name)
    with pytest.raises(hgrdsl.UnreadableFileError):
        hgrdsl.load_pool(path=FILES / "own/corner.json")


def test_a_compiled_pool_needs_no_compiler_and_a_missing_extra_is_named():
    printed = python(f"""
import sys
sys.modules.update(lark=None, pynauty=None, torch=None)
import hgrdsl
from hgrdsl.terms import area, circle, radius
problem = hgrdsl.make_problem([circle("w"), radius("w") == 3], find=area("w"))
print(hgrdsl.solve(problem, hgrdsl.load_pool({str(FILES / "own.pool.json")!r})).exact)
try:
    hgrdsl.DqnPolicy()
except hgrdsl.MissingExtraError as error:
    print("dqn" in str(error))
""")
    assert printed.split() == ["9*pi", "True"]


def test_read_problem(pool, tmp_path):
    folder = tmp_path / "12"
    folder.mkdir()
    (folder / "logic_form.json").write_text(json.dumps(DRAWN))
    (tmp_path / "one.jsonl").write_text(json.dumps(DRAWN | {"id": "mine"}) + "\n")
    for source, name, value in [
        (str(FILES / "own/corner.json"), "corner", 95),
        (FILES / "own/gable.hgp", "gable", 120),
        (folder, "12", 57),
        (tmp_path / "one.jsonl", "mine", 57),
        (DRAWN | {"id": "7", "other": "ignored"}, "7", 57),
    ]:
        problem = hgrdsl.read_problem(source)
        assert isinstance(problem, hgrdsl.Problem)
        solution = hgrdsl.solve(problem, pool)
        assert (solution.id, solution.value) == (name, value)
    assert hgrdsl.solve(hgrdsl.read_problem(source=DRAWN), pool).value == 57


def test_malformed_problems(tmp_path):
    (tmp_path / "bad.hgp").write_text("given { triangle(A, B }")
    with pytest.raises(hgrdsl.ProblemError):
        hgrdsl.read_problem(tmp_path / "bad.hgp")
    with pytest.raises(hgrdsl.ProblemError):
        hgrdsl.make_problem(["length(A, B) ="], find="x")


def test_solve_arguments(right, pool, capsys):
    assert hgrdsl.solve(right, pool, "heuristic", 30).value == 17
    assert hgrdsl.solve(right, pool, hgrdsl.HeuristicPolicy(), None).value == 17
    options = {"timeout": 30.5, "strict": True, "verify": True, "max_steps": 100}
    solution = hgrdsl.solve(problem=right, pool=pool, policy="heuristic", **options)
    assert (solution.value, solution.verification) == (17, "agrees")
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("options", [{"policy": "best"}, {"timeout": -1}, {"max_steps": -1}])
def test_unusable_arguments(options, right, pool):
    with pytest.raises(hgrdsl.ArgumentError):
        hgrdsl.solve(right, pool, **options)


def test_one_pool_serves_threads(right, pool):
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(lambda _: hgrdsl.solve(right, pool).value, range(3))) == [17] * 3


def test_fields_of_a_solution_and_a_step(right, pool):
    solution = hgrdsl.solve(right, pool)
    assert isinstance(solution, hgrdsl.Solution)
    result = solution.to_dict()
    assert json.loads(json.dumps(result)) == result
    scalars = {"id": "right", "target": "PQ", "status": "solved", "value": 17.0, "exact": "17"}
    for name, value in (scalars | {"message": None, "verification": None}).items():
        assert getattr(solution, name) == result[name] == value
    for name in ("assumptions", "cases", "warnings"):
        assert list(getattr(solution, name)) == result[name] == []
    assert set(solution.givens) == set(result["givens"]) == {"PR = 8", "QR = 15", "∠PRQ = 90"}
    assert isinstance(solution.value, float)
    assert isinstance(result["version"], int)
    assert 1 <= solution.applications == result["applications"] <= solution.tried == result["tried"]
    assert 0 <= solution.seconds == result["seconds"]

    [step], [plain] = solution.steps, result["steps"]
    assert isinstance(step, hgrdsl.Step)
    for name, value in {
        "theorem": "pythagoras",
        "title": "Pythagorean theorem",
        "relation": "△PQR has a right angle at R",
        "binding": {"A": "P", "B": "Q", "C": "R"},
    }.items():
        assert getattr(step, name) == plain[name] == value
    for name, value in {
        "conditions": [],
        "equations": ["PQ^2 = PR^2 + QR^2"],
        "substituted": ["PQ^2 = 8^2 + 15^2"],
        "cases": [],
        "yields": ["PQ = 17"],
        "folded": [],
    }.items():
        assert list(getattr(step, name)) == plain[name] == value


def test_folded_steps_conditions_and_bindings():
    own = hgrdsl.load_pool(str(FILES / "own.pool.json"))
    steps = hgrdsl.solve(hgrdsl.read_problem(FILES / "own/slice.hgp"), own).steps
    [spoke] = [part for step in steps for part in step.folded]
    assert (spoke.theorem, list(spoke.yields)) == ("own_spokes", ["radius(w) = 6"])
    assert steps[-1].binding["a"] == ["major_arc", "A", "B", "w"]

    steps = hgrdsl.solve(hgrdsl.read_problem(FILES / "own/claim.hgp"), own).steps
    [hinge] = [step for step in steps if step.theorem == "own_hinge"]
    assert "∠BAC = ∠DAC" in hinge.conditions


def test_cases_assumptions_and_warnings(pool):
    givens = ["triangle(A, B, C); angle(B, A, C) = 30; length(B, C) = 5; length(A, C) = 5 * √2"]
    places = {"A": (0, 0), "B": (2.59, 0), "C": (6.12, 3.54)}
    obtuse = hgrdsl.solve(
        hgrdsl.make_problem(givens, find="angle(A, B, C)", positions=places), pool
    )
    assert obtuse.value == 135
    assert "obtuse" in obtuse.cases[0]
    assert any(step.cases for step in obtuse.steps)

    assert hgrdsl.solve(hgrdsl.read_problem(DRAWN), pool).assumptions
    assert hgrdsl.solve(hgrdsl.read_problem(DRAWN), pool, strict=True).status == "stuck"

    forms = ["Equals(2x, 14)", "Frobnicate(Q)", "Find(x)"]
    solution = hgrdsl.solve(hgrdsl.read_problem({"logic_forms": forms}), pool)
    assert solution.value == 7
    assert "Frobnicate(Q)" in solution.warnings[0]


def test_statuses(right, pool):
    two_ways = "triangle(A, B, C); angle(B, A, C) = 30; length(B, C) = 5; length(A, C) = 8"
    flat = "triangle(A, B, C); length(A, B) = 1; length(B, C) = 2; length(A, C) = 10"
    failures = {
        "stuck": solved(pool, "triangle(A, B, C); length(A, B) = 3", "length(B, C)"),
        "ambiguous": solved(pool, two_ways, "length(A, B)"),
        "inconsistent": solved(pool, flat, "perimeter(triangle(A, B, C))"),
        "timeout": hgrdsl.solve(right, pool, max_steps=0),
        "invalid": hgrdsl.solve(hgrdsl.read_problem({"logic_forms": ["Equals(x, 1)"]}), pool),
    }
    for status, solution in failures.items():
        assert solution.status is hgrdsl.Status(status) is hgrdsl.Status[status.upper()]
        assert solution.status == solution.to_dict()["status"] == status
        assert (solution.value, solution.exact) == (None, None)
        assert solution.message
    assert hgrdsl.solve(right, pool).status is hgrdsl.Status.SOLVED
    assert hgrdsl.solve(right, pool, timeout=0).status == "timeout"


def test_verification(right, pool, tmp_path):
    (tmp_path / "false.hgm").write_text(
        "theorem false { pattern { triangle(A, B, C) }; constraints { angle(A, C, B) = 90 }\n"
        "equations { length(A, B) = length(A, C) + length(B, C) - 1 } }"
    )
    empty, false = (hgrdsl.load_theorems(*paths, bundled=False) for paths in ([], [tmp_path]))
    for verdict, solution in {
        "agrees": hgrdsl.solve(right, pool, verify=True),
        "disagrees": hgrdsl.solve(right, false, verify=True),
        "determined": hgrdsl.solve(right, empty, verify=True),
        "undetermined": solved(empty, "triangle(A, B, C)", "angle(A, B, C)", verify=True),
        "unchecked": solved(empty, f"{RIGHT}; length(P, Q) = 17.4", "angle(P, Q, R)", verify=True),
    }.items():
        assert solution.verification is hgrdsl.Verification[verdict.upper()]
        assert solution.verification == solution.to_dict()["verification"] == verdict


@pytest.mark.parametrize(
    ("given", "exact", "value"),
    [
        ("4 * x = 15", "15/4", 3.75),
        ("x = sqrt(108)", "6*sqrt(3)", 6 * math.sqrt(3)),
        ("x = 180 - asin(5/6)", "180 - asin(5/6)", 180 - math.degrees(math.asin(5 / 6))),
        ("x^5 - x = 3", "root(t^5 - t - 3, 1)", 1.3412935317),
        ("cos(x) = 1/2", "60", 60),
    ],
)
def test_exact_values(given, exact, value, pool):
    solution = solved(pool, given, "x")
    assert (solution.exact, solution.value) == (exact, pytest.approx(value))


def test_render(right, pool):
    solution = hgrdsl.solve(right, pool)
    for name, sign in {
        "text": "17",
        "markdown": "#",
        "latex": r"\end{document}",
        "html": "<svg",
    }.items():
        assert sign in solution.render(name)
        assert "Pythagorean theorem" in solution.render(format=name)
    assert json.loads(solution.render("json")) == solution.to_dict()
    assert "Pythagorean theorem" in str(solution)
    assert "<svg" in solution._repr_html_()
    with pytest.raises(hgrdsl.ArgumentError):
        solution.render("pdf")


def test_replay(right, pool):
    solution = hgrdsl.solve(right, pool)
    hgrdsl.replay(right, solution, pool)
    hgrdsl.replay(right, solution.to_dict(), pool, 30)
    hgrdsl.replay(problem=right, proof=solution, pool=pool, timeout=None)
    forged = solution.to_dict()
    forged["steps"][0]["yields"] = ["PQ = 18"]
    with pytest.raises(hgrdsl.ReplayError) as caught:
        hgrdsl.replay(right, forged, pool)
    assert caught.value.step == 1


def test_arithmetic_on_terms(pool):
    x = unknown("x")
    for expression, value in [
        ((x + 1) * (1 + x) - 2 * x, 17),
        (10 - x / 8 + 8 / x + -x, 7.5),
        (x**2 + sqrt(x), 18),
        (pi * x, 4 * math.pi),
        (terms.abs(1 - x) + terms.sin(30) + terms.cos(60) + terms.tan(45), 5),
        (terms.asin(0.5) + terms.acos(0.5) + terms.atan(1), 135),
    ]:
        assert isinstance(expression, terms.Term)
        assert solved(pool, x == 4, expression).value == pytest.approx(value)
    assert solved(pool, x == 0.1, 3 * x).exact == "3/10"
    assert solved(pool, (x**2 == 9) & (x < 0), x).value == -3
    assert solved(pool, (x**2 == 9) & (x >= -5) & (x <= 1), x).value == -3
    with pytest.raises(hgrdsl.ArgumentError):
        hgrdsl.make_problem([1 < x < 2], find=x)


def test_words_as_terms(pool):
    givens = [terms.center("O", "w"), terms.on("A", "w"), terms.on("B", "w")]
    givens += [terms.radius("w") == 6, terms.measure(terms.minor_arc("A", "B", "w")) == 60]
    problem = hgrdsl.make_problem(
        givens=givens, find=area(terms.sector(terms.minor_arc("A", "B", "w")))
    )
    assert hgrdsl.solve(problem, pool).exact == "6*pi"

    claim = terms.parallel(segment("A", "B"), segment("C", "D")) & (
        length("A", "B") == length("C", "D")
    )
    proved = hgrdsl.solve(hgrdsl.make_problem([terms.rhombus(*"ABCD")], prove=claim), pool)
    assert (proved.status, proved.value) == ("solved", None)

    givens = [terms.quarters("Q", "A", "B"), length("A", "Q") == 2]
    own = hgrdsl.load_pool(FILES / "own.pool.json")
    assert hgrdsl.solve(hgrdsl.make_problem(givens, find=length("A", "B")), own).value == 8


def test_session(open_angles, pool):
    session = hgrdsl.Session(open_angles, pool)
    [match] = session.matches("triangle_angle_sum")
    assert isinstance(match, hgrdsl.Match)
    assert match.theorem.name == "triangle_angle_sum"
    assert "ABC" in match.relation
    assert sorted(match.binding.values()) == ["A", "B", "C"]
    assert session.matches(theorem=match.theorem) == [match]
    assert session.apply(match) is True
    assert session.apply(match.theorem) is False
    assert session.value() is None

    fork = session.fork()
    fork.add(angle("C", "A", "B") == unknown("x") + 20, "length(A, B) = 2")
    assert fork.value() == 25
    assert fork.value("angle(A, B, C)") == fork.value(expression=angle("A", "B", "C")) == 80
    assert fork.entails(angle("A", "B", "C") > 60) is True
    assert fork.entails(statement="x = 26") is False
    assert [step.theorem for step in fork.solution().steps] == ["triangle_angle_sum"]
    assert fork.solution(find=angle("C", "A", "B")).value == 45
    assert fork.solution(prove="angle(C, A, B) < 50").status == "solved"
    hgrdsl.replay(fork.problem, fork.solution(), pool)
    assert (session.value(), session.solution().status) == (None, "stuck")


def test_session_run(right, pool):
    session = hgrdsl.Session(right, pool, 30)
    assert session.run("heuristic", 0) is False
    assert session.fork().run() is True
    assert session.fork().apply("pythagoras") is True
    assert session.run(policy=hgrdsl.HeuristicPolicy(), max_steps=100) is True
    assert session.value() == 17


def test_session_takes_new_points_and_the_drawing(pool):
    rays = ["segment(O, A); segment(O, C); angle(A, O, C) = 80"]
    places = {"O": (0, 0), "A": (9, 0), "C": (1.7, 9.8)}
    session = hgrdsl.Session(hgrdsl.make_problem(rays, positions=places), pool)
    session.add(segment("O", "B"), "angle(A, O, B) = 30", positions={"B": (8.7, 5)})
    session.apply("angle_addition")
    assert session.value("angle(B, O, C)") == 50

    drawn = hgrdsl.read_problem(DRAWN)
    assert hgrdsl.Session(problem=drawn, pool=pool, timeout=None, strict=False).run()
    assert not hgrdsl.Session(drawn, pool, strict=True).run()


def test_a_session_call_that_raises_changes_nothing(right, pool):
    session = hgrdsl.Session(right, pool)
    with pytest.raises(hgrdsl.ProblemError):
        session.add("length(P, Q) = 17", "length(P) = 1")
    with pytest.raises(hgrdsl.ArgumentError):
        session.apply("no_such_theorem")
    assert session.value() is None
    with pytest.raises(hgrdsl.OutOfTimeError):
        hgrdsl.Session(right, pool, timeout=0).run()


def test_a_policy_of_ones_own(pool):
    seen = []

    class ProvingFirst:
        def rank(self, situation):
            assert isinstance(situation, hgrdsl.Situation)
            seen.append(([theorem.name for theorem in situation.applied], situation.graph()))
            assert set(hgrdsl.HeuristicPolicy().rank(situation)) == set(situation.theorems)
            return sorted(situation.theorems, key=lambda t: (not t.proving, t.cost))

    assert isinstance(ProvingFirst(), hgrdsl.Policy)
    session = hgrdsl.Session(hgrdsl.make_problem([RIGHT], find="angle(P, Q, R)"), pool)
    assert session.fork().run(ProvingFirst())
    applied, graph = seen[0]
    assert applied == []
    assert "length" not in graph.nodes["segment P Q"]

    seen.clear()
    session.apply("pythagoras")
    assert session.run(ProvingFirst())
    applied, graph = seen[0]
    assert applied == ["pythagoras"]
    assert graph.nodes["segment P Q"]["length"] == 17
    assert solved(pool, RIGHT, "length(P, Q)", policy=ProvingFirst()).value == 17


def test_the_shipped_dqn_policy(right, pool):
    for policy in ("dqn", hgrdsl.DqnPolicy(), hgrdsl.DqnPolicy(weights=None)):
        assert hgrdsl.solve(right, pool, policy, 60).value == 17


def test_networkx_round_trip(right, pool):
    graph = hgrdsl.to_networkx(right, pool)
    assert isinstance(graph, nx.Graph)
    assert graph.graph["target"] is not None
    assert len(graph.graph["statements"]) >= 2
    assert hgrdsl.solve(hgrdsl.from_networkx(graph), pool).value == 17


def test_networkx_attributes(pool):
    givens = [
        RIGHT,
        "area(triangle(P, Q, R)) = 60; perimeter(triangle(P, Q, R)) = 40",
        "between(P, O, Q); center(O, w); on(P, w); on(R, w); radius(w) = 8.5",
        "measure(minor_arc(P, R, w)) = 2 * asin(8 / 17)",
        "similar(triangle(P, Q, R), triangle(A, B, C)); congruent(triangle(A, B, C), triangle(D, E, F))",
        "parallel(segment(A, B), segment(D, E))",
    ]
    problem = hgrdsl.make_problem(givens, find="length(P, Q)", positions=PLACES | {"O": (7.5, 4)})
    graph = hgrdsl.to_networkx(problem=problem, pool=pool)

    assert (graph.nodes["point Q"]["x"], graph.nodes["point Q"]["y"]) == (15, 0)
    for name, measure, value in [
        ("segment P R", "length", 8),
        ("angle P R Q", "angle", 90),
        ("arc P R w", "measure", 2 * math.degrees(math.asin(8 / 17))),
        ("circle w", "radius", 8.5),
        ("polygon P Q R", "perimeter", 40),
        ("polygon P Q R", "area", 60),
    ]:
        vertex = graph.nodes[name]
        assert [vertex["kind"], *vertex["points"]] == name.split()
        assert vertex[measure] == pytest.approx(value)
        assert vertex[f"drawn_{measure}"] == pytest.approx(value)
        assert vertex[f"exact_{measure}"] is not None
    assert graph.nodes["segment P R"]["exact_length"] == 8
    assert graph.nodes["point Q"]["kind"] == "point"

    for one, other, kind in [
        ("point P", "point R", "adjacency"),
        ("segment A B", "segment D E", "parallel"),
        ("segment P R", "segment Q R", "perpendicular"),
        ("polygon P Q R", "polygon A B C", "similar"),
        ("polygon A B C", "polygon D E F", "congruent"),
    ]:
        assert graph.edges[one, other]["type"] == kind
    for one, other, role in [
        ("point P", "segment P R", "end"),
        ("point O", "segment P Q", "inside"),
        ("point R", "angle P R Q", "vertex"),
        ("point P", "polygon P Q R", "corner"),
        ("point O", "circle w", "center"),
        ("point P", "circle w", "on"),
        ("arc P R w", "circle w", "circle"),
    ]:
        edge = graph.edges[one, other]
        assert (edge["type"], edge["role"]) == ("incidence", role)
    [(kind, *rings)] = graph.edges["polygon P Q R", "polygon A B C"]["pairings"]
    assert kind == "similar"
    assert {"".join(sorted(pair)) for pair in zip(*rings, strict=True)} == {"AP", "BQ", "CR"}
