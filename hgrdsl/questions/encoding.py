"""Writes a value in a form such as a + b√c, in lowest terms, and works out what is asked."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import lcm
from typing import NamedTuple

import sympy

from hgrdsl.reports.symbolic import OPERATIONS, expression_of
from hgrdsl.runtime.ir.problem import Encoding
from hgrdsl.runtime.ir.terms import Call, Term, calls_in, head_of, names_in

Letters = dict[sympy.Symbol, sympy.Expr]
_MOST_TERMS = 5
_OVER_CANDIDATES = {"sum": sympy.Add, "product": sympy.Mul}
_ROUNDINGS = {"remainder": sympy.Mod, "floor": sympy.floor}


class _Summand(NamedTuple):
    """`coefficient` × √`radicand` × π^`power`."""

    coefficient: sympy.Expr
    radicand: sympy.Expr
    power: sympy.Expr


def decoded(exacts: Sequence[Term], encoding: Encoding) -> tuple[sympy.Expr, dict[str, str]] | None:
    """What is asked and each letter's number, if the form fits in just one way."""
    if not exacts or not all(
        part.head in OPERATIONS for exact in exacts for part in calls_in(exact)
    ):
        return None
    if combine := _OVER_CANDIDATES.get(str(head_of(encoding.asked))):
        return sympy.expand(combine(*map(expression_of, exacts))), {}
    value, form = expression_of(exacts[0]), expression_of(encoding.form)
    ways = [{form: value}] if form.is_Symbol else list(_ways(value, form))
    ways = [way for way in ways if all(number > 0 for number in way.values())] or ways
    radicands = [slot.radicand for slot in _summands(sympy.expand(form))]
    ways = [way for way in ways if all(_is_square_free(r.subs(way)) for r in radicands)] or ways
    answers = {_asked(encoding.asked, way) for way in ways}
    if len(answers) != 1 or not (answer := answers.pop()).is_Rational:
        return None
    return answer, {name: str(ways[0][sympy.Symbol(name)]) for name in names_in(encoding.form)}


def _is_square_free(number: sympy.Expr) -> bool:
    return bool(sympy.sqrt(number).as_coeff_Mul()[0] == 1)


def _asked(term: Term, letters: Letters) -> sympy.Expr:
    if isinstance(term, Call) and term.head in _ROUNDINGS:
        return _ROUNDINGS[term.head](*(_asked(arg, letters) for arg in term.args))
    return sympy.expand(expression_of(term).subs(letters))


def _ways(value: sympy.Expr, form: sympy.Expr) -> Iterator[Letters]:
    value = sympy.expand(sympy.radsimp(sympy.expand_trig(sympy.expand(value))))
    slots, parts = _summands(sympy.expand(form)), _summands(value)
    if len(slots) != len(parts) or len(slots) > _MOST_TERMS:
        return
    if not all(part.coefficient.is_Rational and part.radicand.is_Integer for part in parts):
        return
    for order in permutations(parts):
        letters = _fitted(slots, order)
        is_whole = letters.keys() == form.free_symbols and all(
            n.is_Integer for n in letters.values()
        )
        if is_whole and sympy.expand(form.subs(letters) - value) == 0:
            yield letters


def _summands(total: sympy.Expr) -> list[_Summand]:
    found = []
    for summand in sympy.Add.make_args(total):
        rest, power = summand.as_coeff_exponent(sympy.pi)
        roots = [f for f in sympy.Mul.make_args(rest) if f.is_Pow and f.exp == sympy.S.Half]
        radicand = sympy.Mul(*(root.base for root in roots))
        found.append(_Summand(rest / sympy.Mul(*roots), radicand, power))
    return found


def _fitted(slots: Sequence[_Summand], parts: Sequence[_Summand]) -> Letters:
    """Denominators are as small as they can be, and then radicands are."""
    letters: Letters = {}
    pairs = list(zip(slots, parts, strict=True))
    if any(slot.radicand.is_Symbol and part.radicand == 1 for slot, part in pairs):
        return letters
    for slot, part in pairs:
        for letter in sympy.denom(slot.coefficient).free_symbols:
            needed = sympy.denom(part.coefficient / slot.coefficient.as_coeff_Mul()[0])
            letters[letter] = sympy.Integer(lcm(int(letters.get(letter, 1)), int(needed)))
    for slot, part in pairs:
        left = part.coefficient / slot.coefficient.subs(letters)
        if len(free := left.free_symbols) == 1:
            (letter,) = free
            letters[letter], left = left.subs(letter, 1), sympy.S.One
        if slot.radicand.is_Symbol:
            letters.setdefault(slot.radicand, part.radicand * left**2)
    return letters
