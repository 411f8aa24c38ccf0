import pytest
import sympy
from helpers import EMPTY, solve_text
from hypothesis import given
from hypothesis import strategies as st

from hgrdsl.runtime.algebra.nonlinear.roots import real_roots
from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.algebra.variables import REAL, Rank
from hgrdsl.runtime.provenance import Reason, ancestry

SIZE = 5
rows = st.lists(st.sampled_from([0, 0, 0, 1, -1, 2, 3, -5]), min_size=SIZE + 1, max_size=SIZE + 1)
systems = st.lists(rows, min_size=1, max_size=7)


def polynomial(row):
    return {(column,) if column else (): factor for column, factor in enumerate(row) if factor}


def stated(system):
    algebra, reasons = Algebra(), [Reason() for _ in system]
    for _ in range(SIZE):
        algebra.new_variable(REAL, Rank.BASIC)
    for row, reason in zip(system, reasons, strict=True):
        algebra.state(polynomial(row), "=", reason)
    return algebra, reasons


def implies(system, row):
    return sympy.Matrix([*system, row]).rank() == sympy.Matrix(system).rank()


@given(systems)
def test_linear_systems_agree_with_sympy(system):
    symbols = sympy.symbols(f"x:{SIZE}")
    equations = [
        row[0] + sum(a * x for a, x in zip(row[1:], symbols, strict=True)) for row in system
    ]
    solutions = sympy.linsolve(equations, symbols)
    algebra, _ = stated(system)
    assert bool(algebra.clashes) == (solutions == sympy.EmptySet)
    for solution in solutions:
        expected = {i: value for i, value in enumerate(solution, 1) if value.is_number}
        assert algebra.values == expected


@given(systems, st.lists(st.integers(-2, 2), min_size=7, max_size=7), rows)
def test_entailment_agrees_with_rank_and_blames_only_what_it_needs(system, weights, other):
    algebra, reasons = stated(system)
    if algebra.clashes:
        return
    combined = [
        sum(w * row[c] for w, row in zip(weights, system, strict=False)) for c in range(SIZE + 1)
    ]
    for question in (combined, other):
        why = algebra.entails(polynomial(question), "=")
        assert (why is not None) == implies(system, question)
        if why is not None and any(question):
            used = [
                row for row, reason in zip(system, reasons, strict=True) if reason in ancestry(why)
            ]
            assert implies(used, question)
            assert not any(implies(used[:i] + used[i + 1 :], question) for i in range(len(used)))


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=5), st.integers(1, 4))
def test_roots_agree_with_sympy(lower, leading):
    coefficients = [*lower, leading]
    expected = set(sympy.Poly(coefficients[::-1], sympy.Symbol("x")).real_roots())
    found = [float(root) for root in real_roots(coefficients)]
    assert found == pytest.approx(sorted(map(float, expected)))


@given(st.integers(1, 12), st.integers(1, 12), st.integers(1, 5))
def test_coupled_equations_agree_with_sympy(a, b, weight):
    x, y = sympy.symbols("x y", positive=True)
    solutions = sympy.solve([x * y - a * b, x**2 + weight * y**2 - a**2 - weight * b**2], [x, y])
    expected = {round(float(solution[0]), 9) for solution in solutions}
    ab, cd = "length(A, B)", "length(C, D)"
    givens = f"{ab} * {cd} = {a * b}; {ab}^2 + {weight} * {cd}^2 = {a**2 + weight * b**2}"
    solution = solve_text(f"given {{ {givens} }} find {ab}", EMPTY)
    if len(expected) == 1:
        assert solution.value == pytest.approx(a)
    else:
        assert solution.status == "ambiguous"


@pytest.mark.parametrize(
    ("givens", "target", "exact"),
    [
        ("2*x + 3 = 11", "x", "4"),
        ("x + y = 10; x - y = 14", "y", "-2"),
        ("x + y = 10", "3*x + 3*y", "30"),
        ("0.1 + 0.2 = x", "x", "3/10"),
        ("6 / (x - 1) = 3", "x", "3"),
        ("x^2 / x = 0 - 4", "x", "-4"),
        ("sqrt(x + 2) = 3", "x", "7"),
        ("x^3 = 27", "x", "3"),
        ("x^3 = 2", "x", "2^(1/3)"),
        ("length(A, B) = x - 3; x^2 - 7*x + 10 = 0", "x", "5"),
        ("length(A, B) = x - 2; x^2 - 7*x + 10 = 0", "x", "5"),
        ("length(A, B) + 2 = x; x^2 - 7*x + 10 = 0", "x", "5"),
        ("length(A, B) = x; x^2 = 5*x", "x", "5"),
        ("triangle(A, B, C); area(polygon(A, B, C)) = x - 2; x^2 - 7*x + 10 = 0", "x", "5"),
        ("(x - 2) * (x - 9) = 0; x < 5", "x", "2"),
        ("(x + 1) * (x + 3) = 0", "(x + 2)^2", "1"),
        ("cos(angle(A, B, C)) = 0.5", "angle(A, B, C)", "60"),
        ("length(A, B) = 3 * length(C, D)", "length(A, B) / length(C, D)", "3"),
        ("x^2 + h^2 = 169; (14 - x)^2 + h^2 = 225", "x", "5"),
        ("radius(a) * radius(b) = 6; radius(a) / radius(b) = 1.5", "radius(b)", "2"),
        (
            "radius(a) / radius(b) = radius(c) / radius(d); radius(c) / radius(d) = radius(e) / "
            "radius(f); radius(a) * radius(f) = 12; radius(b) = 4",
            "radius(e)",
            "3",
        ),
    ],
)
def test_algebra_alone(givens, target, exact):
    assert solve_text(f"given {{ {givens} }} find {target}", EMPTY).exact == exact


def test_a_factor_that_may_be_zero_is_not_cancelled():
    assert solve_text("given { x * y = x * 3 } find y", EMPTY).status == "stuck"
