"""Problems written with no solution, and answers given to sympy."""

from dataclasses import replace
from fractions import Fraction
from xml.etree import ElementTree

import pytest
import sympy
from helpers import ROOT, problem_of, solve_text

import hgrdsl
from hgrdsl.reports.problems import rendered
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import call

# M is drawn too far off AB for typed coordinates, and near enough for a picture.
ROUGH = {
    "logic_forms": [
        "Equals(LengthOf(Line(A, M)), 3)",
        "Equals(LengthOf(Line(M, B)), 4)",
        "Find(LengthOf(Line(A, B)))",
    ],
    "line_instances": ["AB"],
    "point_positions": {"A": [0, 10], "M": [90, 13], "B": [200, 10]},
}
PROBLEMS = {
    "rough": ROUGH,
    "circle": {"logic_forms": ["Equals(RadiusOf(Circle(O)), 3)", "Find(AreaOf(Circle(O)))"]},
    "labels": {
        "logic_forms": [
            "Rhombus(A, B, C, D)",
            "Equals(MeasureOf(Angle(A, B, C)), MeasureOf(angle 1))",
            "Equals(MeasureOf(angle 1), 70)",
            "Find(MeasureOf(Angle(B, C, D)))",
        ]
    },
    "clauses": {
        "construction_cdl": ["Shape(AB,BC,CA)"],
        "text_cdl": ["EquilateralTriangle(ABC)", "Equal(LengthOfLine(AB),2)"],
        "goal_cdl": "Value(LengthOfLine(BC))",
    },
    "construction": {
        "constructions": "a b c = triangle a b c; m = midpoint m a b; n = midpoint n a c ? para m n b c"
    },
    "or": {"hgp": "given { x = 2 and y = 1 or x = -2 and y = 1 }\nfind x^2 + y"},
    "formula": {"hgp": "given { let d = 2 * radius(w) }\nfind area(w) in terms of d"},
    "numbers": {"hgp": "given { x = 1e45 * 1e-45 - (-1/3)^2 }\nfind x"},
    "sum": {"hgp": "given { square(A, B, C, D); length(A, B) = 1 }\nfind sum(length(P, Q) for P, Q in polygon(A, B, C, D))"},
}  # fmt: skip


@pytest.mark.parametrize("name", PROBLEMS)
def test_hgp_reads_back_with_the_same_answer(name, pool):
    problem = hgrdsl.read_problem(PROBLEMS[name])
    again = problem_of(rendered(problem, "hgp"))
    first, second = (hgrdsl.solve(each, pool) for each in (problem, again))
    assert (second.status, second.exact) == ("solved", first.exact)
    assert second.assumptions == first.assumptions
    assert [c.made for c in again.clauses] == [c.made for c in problem.clauses]
    assert rendered(again, "hgp") == rendered(problem, "hgp")
    assert rendered(problem, "text", pool).endswith(".\n")


def test_what_is_only_drawn_or_is_doubted_stays_so(pool):
    problem = hgrdsl.read_problem(ROUGH)
    doubted = Given(call("=", "z", Fraction(1)), "Equals(z, 1)", doubt="it is\nodd")
    again = problem_of(rendered(replace(problem, givens=(*problem.givens, doubted)), "hgp"))
    assert (again.positions, again.pictured) == (problem.positions, True)
    assert again.givens[-1].assumption == "`Equals(z, 1)` is a slip: it is odd"
    assert hgrdsl.solve(again, pool, strict=True).status == "stuck"
    assert "As drawn, M lies between A and B." in rendered(problem, "text", pool)


def test_names_are_respelt_without_collisions(pool):
    names = ("∠1", "angle_1", "find", "a b\n", "π")
    givens = tuple(Given(call("=", name, Fraction(n)), "") for n, name in enumerate(names))
    again = problem_of(rendered(hgrdsl.Problem("p", givens, call("+", "find", "π")), "hgp"))
    assert len({given.statement.args[0] for given in again.givens}) == len(names)
    assert hgrdsl.solve(again, pool).value == 6


@pytest.mark.parametrize("rest", ["#: makes c", "#: makes a b\n segment(a, c)"])
def test_a_faulty_remark_is_refused(rest):
    with pytest.raises(hgrdsl.ProblemError):
        problem_of(f"given {{\n ag_segment(a, b) {rest}\n}}")


def test_english():
    problem = problem_of(
        "given { triangle(A, B, C); midpoint(M, A, B); segment(C, M); angle(A, C, B) = 90 }\n"
        "prove length(M, C) = length(M, A)"
    )
    assert rendered(problem, "text") == (
        "Given that ABC is a triangle, M is the midpoint of AB and ∠ACB = 90°. "
        "The figure has the segment CM. Prove that MC = MA.\n"
    )


def test_the_figure_has_no_solution_and_escapes_text(pool):
    problem = replace(hgrdsl.read_problem(ROOT / "examples/ladder.hgp"), id="<script>")
    svg = rendered(problem, "svg", pool)
    assert {"5", "?", "The figure of <script>"} <= {*ElementTree.fromstring(svg).itertext()}
    assert "3.75" not in "".join(ElementTree.fromstring(svg).itertext())
    assert "data-step" not in svg
    with pytest.raises(hgrdsl.ProblemError, match="no points"):
        rendered(problem_of("given { x = 1 }"), "svg", pool)
    with pytest.raises(hgrdsl.ArgumentError, match="choose from hgp"):
        rendered(problem, "pdf")


@pytest.mark.parametrize(
    "given",
    ["x = 12 * sin(37)", "x = asin(1/3) + acos(1/5) - atan(7)", "x = 9 * pi / sqrt(2)", "x^3 = -5",
     "x^5 - x = 3", "x^3 - 4 * x + 1 = 0; x > 1", "x = 0"],
)  # fmt: skip
def test_sympy_gets_the_exact_value(given, pool):
    solution = solve_text(f"given {{ {given} }}\nfind x", pool)
    assert float(solution.to_sympy()) == pytest.approx(solution.value)
    assert not solution.to_sympy().atoms(sympy.Float)


def test_sympy_gets_unknowns_as_symbols(pool):
    names = "E, I, S, beta, lambda"
    text = f"given {{ x = E + I * S + sin(beta) - lambda }}\nfind x in terms of {names}"
    e, i, s, beta, lam = sympy.symbols(names)
    assert solve_text(text, pool).to_sympy() == e + i * s + sympy.sin(beta * sympy.pi / 180) - lam


@pytest.mark.parametrize("text", ["given { x > 1 }\nfind x", "given { x = 1 }\nprove x < 2"])
def test_no_answer_is_none(text, pool):
    assert solve_text(text, pool).to_sympy() is None
