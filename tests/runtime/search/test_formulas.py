"""`find … in terms of …`."""

from dataclasses import replace
from fractions import Fraction

import pytest
from helpers import problem_of, solve_text

import hgrdsl
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.terms import Call
from hgrdsl.runtime.text.instantiation import concrete
from hgrdsl.terms import area, radius, unknown

LEGS = "triangle(A, B, C); angle(A, B, C) = 90; length(A, B) = a; length(B, C) = b"
SIDES = "triangle(A, B, C); length(B, C) = a; length(A, C) = b; length(A, B) = c"
LADDERS = """given {
  between(B, F, D); between(A, E, D); between(B, E, C); length(A, B) = a; length(C, D) = b
  angle(A, B, D) = 90; angle(C, D, B) = 90; angle(E, F, B) = 90
}
figure { B = (0, 0); D = (6, 0); A = (0, 4); C = (6, 2); E = (4, 1.333); F = (4, 0) }
find length(E, F) in terms of a, b"""


def asking(given, target):
    return f"given {{ {given} }} find {target}"


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        (asking(LEGS, "length(A, C) in terms of a, b"), "sqrt(a^2 + b^2)"),
        (asking(LEGS, "area(triangle(A, B, C)) in terms of a, b"), "a*b/2"),
        (asking(LEGS, "angle(A, B, C) in terms of a"), "90"),
        (asking(LEGS, "length(A, C)^2 / (a - b) in terms of a, b"), "(a^2 + b^2)/(a - b)"),
        (asking(f"{LEGS}; angle(B, A, C) = t", "b in terms of a, t"), "a*tan(t)"),
        (asking(f"{LEGS}; let k = area(triangle(A, B, C))", "b in terms of a, k"), "2*k/a"),
        (asking(SIDES, "angle(A, B, C) in terms of a, b, c"), "acos((a^2 + c^2 - b^2)/(2*a*c))"),
        (
            asking(
                f"{SIDES}; midpoint(M, B, C); segment(A, M)", "length(A, M) in terms of a, b, c"
            ),
            "sqrt(2*b^2 + 2*c^2 - a^2)/2",
        ),
        (asking("perimeter(w) = c", "area(w) in terms of c"), "c^2/(4*pi)"),
        (asking("sides(p) = n", "regular_interior_angle(p) in terms of n"), "180 - 360/n"),
        (asking("x * (a - b) = a^2 - b^2; a != b", "x in terms of a, b"), "a + b"),
        (asking("x * (x + a) = 2 * a^2; x > 0; a > 0", "x in terms of a"), "a"),
        (
            asking(f"{SIDES}; angle(B, A, C) = s; angle(A, B, C) = t", "b in terms of a, s, t"),
            "a*sin(t)/sin(s)",
        ),
        (LADDERS, "a*b/(a + b)"),
    ],
)
def test_a_formula_is_found_agrees_with_models_and_replays(text, formula, pool):
    problem = problem_of(text)
    result = hgrdsl.solve(problem, pool, verify=True)
    assert (result.status, result.exact, result.value) == ("solved", formula, None)
    assert result.verification == "agrees"
    hgrdsl.replay(problem, result.to_dict(), pool)


@pytest.mark.parametrize(
    "text",
    [
        asking(LEGS, "length(A, C) in terms of a"),
        asking(f"{SIDES}; angle(B, A, C) = 30", "b in terms of a, c"),
        asking(f"{SIDES}; angle(B, A, C) = 30", "angle(A, C, B) in terms of a, c"),
        asking("x^2 = a", "x in terms of a"),
        asking("x * (a - b) = a^2 - b^2", "x in terms of a, b"),
        asking("x * (a - x) = 1; x > 0; a > 0", "x in terms of a"),
        asking("sin(x) = a", "x in terms of a"),
    ],
)
def test_none_is_told_that_fails_for_some_values(text, pool):
    result = solve_text(text, pool)
    assert (result.status, result.exact) == ("stuck", None)
    assert "has no formula in a" in result.message


def test_roots_with_different_formulas_are_ambiguous(pool):
    result = solve_text(asking("(y - 1) * (y - 2) = 0; x = a * y", "x in terms of a"), pool)
    assert result.status == "ambiguous"


def test_every_format_shows_it(pool):
    result = solve_text(asking(LEGS, "length(A, C) in terms of a, b"), pool)
    assert "Find AC in terms of a and b." in result.render()
    assert "Answer: AC = √(a² + b²)" in result.render()
    assert r"\sqrt{{a}^{2} + {b}^{2}}" in result.render("latex")
    assert all("a² + b²" in result.render(format) for format in ("html", "markdown"))


@pytest.mark.parametrize("forged", [{"exact": "a + b"}, {"value": 5}, {"steps": []}])
def test_a_forged_formula_does_not_replay(forged, pool):
    problem = problem_of(asking(LEGS, "length(A, C) in terms of a, b"))
    with pytest.raises(hgrdsl.ReplayError):
        hgrdsl.replay(problem, hgrdsl.solve(problem, pool).to_dict() | forged, pool)


def test_python_and_sessions_ask_for_one(pool):
    problem = hgrdsl.make_problem([radius("w") == unknown("r")], find=area("w").in_terms_of("r"))
    session = hgrdsl.Session(problem, pool)
    assert session.run()
    assert session.solution().exact == "pi*r^2"
    assert session.solution(find="2 * radius(w) in terms of r").exact == "2*r"


@pytest.mark.parametrize(
    ("names", "cause"), [("A", "`A` is a point"), ("a, a", "listed twice"), ("pi", "a constant")]
)
def test_it_is_in_terms_of_unknowns(names, cause):
    with pytest.raises(hgrdsl.ProblemError, match=cause):
        problem_of(asking(LEGS, f"b in terms of {names}"))


@pytest.mark.parametrize(("expected", "exit_code"), [("(a + a) / 4", 0), ("a / 3", 1)])
def test_an_example_may_expect_one(expected, exit_code, hgrc, tmp_path):
    (tmp_path / "t.hgm").write_text(
        f"""theorem t {{
              pattern {{ between(A, M, B) }} constraints {{ length(A, M) = length(M, B) }}
              equations {{ length(A, M) = length(A, B) / 2 }}
              example {{ given {{ between(P, Q, R); length(P, Q) = length(Q, R); length(P, R) = a }}
                         find length(P, Q) = {expected} in terms of a }} }}"""
    )
    assert hgrc("check", "--no-bundled", tmp_path / "t.hgm").exit_code == exit_code


@pytest.mark.parametrize("step", ["x{0} * (x{0} + b)", "(x{0} + b)^9"])
def test_a_formula_that_grows_without_bound_is_given_up_in_time(step, pool):
    chain = "; ".join(f"x{n + 1} = {step.format(n)}" for n in range(25))
    result = solve_text(asking(f"x0 = a; {chain}", "x25 in terms of a, b"), pool, timeout=20)
    assert result.status == "stuck"


def with_letters(problem):
    """The problem with letters for its first two stated lengths or angles, and their values."""
    givens, values = [], {}
    for given in problem.givens:
        match given.statement:
            case Call("=", (Call("length" | "angle") as measure, Fraction() as value)) if (
                value != 90 and len(values) < 2
            ):
                values[letter := f"k{len(values)}"] = value
                givens.append(replace(given, statement=Call("=", (measure, letter))))
            case _:
                givens.append(given)
    return replace(problem, givens=tuple(givens), parameters=tuple(values)), values


def test_formulas_for_the_library_s_examples_give_their_answers(library):
    examples = (e for t in library.theorems.values() for e in t.examples if e.expected is not None)
    found = 0
    for example in examples:
        problem, values = with_letters(example.problem)
        result = hgrdsl.solve(problem, library.pool, max_steps=40) if values else None
        if result and result.status == "solved":
            value = constant_value(concrete(result.working.formula, values))
            expected = float(constant_value(example.expected))
            assert float(value) == pytest.approx(expected, rel=1e-3), result.render()
            found += 1
    assert found > 100
