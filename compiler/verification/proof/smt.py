"""Puts what elimination leaves to z3's solver for nonlinear real arithmetic."""

from fractions import Fraction

import z3

from hgrdsl.compiler.verification.proof.formulas import ANY_SIGN, NOT_ZERO, Atom, Formula, Junction
from hgrdsl.compiler.verification.proof.rationals import ExhaustedError, Factor, Ring, Symbol

_DIGITS = 80
_WORK_PER_STEP = 4
_LAST_RESORT_MILLISECONDS = 20_000
"""z3 does not count all its work. Only this limit can make a verdict differ between machines."""
_OPERATORS = {(0,): "=", (1,): ">", (-1,): "<", (0, 1): ">=", (-1, 0): "<=", (-1, 1): "distinct"}


def solution_of(formula: Formula, ring: Ring) -> dict[Symbol, Fraction] | None:
    """Values that meet it, to 80 digits, or `None` if there are none."""
    factors = dict.fromkeys(factor for atom in formula.atoms() for factor in atom.factors)
    symbols = sorted({symbol for factor in factors for symbol in factor.symbols})
    ring.spend(2000 + 10 * sum(len(factor.polynomial) for factor in factors))
    solver = z3.Tactic("qfnra-nlsat", context := z3.Context()).solver()
    solver.set("rlimit", ring.budget // _WORK_PER_STEP + 1)
    solver.set("timeout", _LAST_RESORT_MILLISECONDS)
    lines = [f"(declare-const s{symbol} Real)" for symbol in symbols]
    lines += (f"(define-fun f{f.number} () Real {_polynomial(f)})" for f in factors)
    solver.from_string("\n".join([*lines, f"(assert {_formula(formula)})"]))
    answer = solver.check()
    ring.spend(solver.statistics().get_key_value("rlimit count") * _WORK_PER_STEP)
    if answer == z3.unknown:
        raise ExhaustedError
    if answer == z3.unsat:
        return None
    model = solver.model()
    values = (model.eval(z3.Real(f"s{s}", context), model_completion=True) for s in symbols)
    rounded = (v.approx(_DIGITS) if z3.is_algebraic_value(v) else v for v in values)
    return {symbol: value.as_fraction() for symbol, value in zip(symbols, rounded, strict=True)}


def _formula(formula: Formula) -> str:
    if isinstance(formula, Junction):
        start = "and true" if formula.needs_all else "or false"
        return f"({start} {' '.join(map(_formula, formula.parts))})"
    assert isinstance(formula, Atom)
    if len(formula.factors) == 1:
        return f"({_OPERATORS[tuple(sorted(formula.signs))]} f{formula.factors[0].number} 0.0)"
    if 0 in formula.signs:
        return f"(not {_formula(Atom(formula.factors, ANY_SIGN - formula.signs))})"
    # Signs are multiplied, and not the polynomials.
    parts = [_formula(Atom((factor,), NOT_ZERO)) for factor in formula.factors]
    if formula.signs != NOT_ZERO:
        negatives = " ".join(f"(< f{factor.number} 0.0)" for factor in formula.factors)
        parts.append(f"(xor {'true' if 1 in formula.signs else 'false'} {negatives})")
    return f"(and {' '.join(parts)})"


def _polynomial(factor: Factor) -> str:
    terms = []
    for powers, coefficient in factor.polynomial.terms():
        number = coefficient if coefficient > 0 else f"(- {-coefficient})"
        terms.append(f"(* {number} 1.0{''.join(f' s{s}' * powers[s] for s in factor.symbols)})")
    return f"(+ 0.0 {' '.join(terms)})"
