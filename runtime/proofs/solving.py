"""Shows the algebra between a step's equations and the values that they yield."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from hgrdsl.runtime.algebra import polynomials
from hgrdsl.runtime.algebra.elimination import ONE, Form, polynomial_of
from hgrdsl.runtime.algebra.numbers import Formula, divide, sign
from hgrdsl.runtime.algebra.polynomials import Polynomial
from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.ir.terms import Call, Term, call
from hgrdsl.runtime.ir.vocabulary import quantities_in
from hgrdsl.runtime.text.notation import in_unit_of, measure_text, source_text, textbook
from hgrdsl.runtime.text.number_terms import linear_term, monomial_term

_MOST_UNKNOWNS = 3
_MOST_EQUATIONS = 4


class Solving:
    def __init__(self, goal: Goal, known: Callable[[Term], Term | None]) -> None:
        """`known` gives the line for a quantity that has a value."""
        self._goal, self._known, self._hologram = goal, known, goal.hologram
        self._open: list[Call] = []
        """The equations so far that still have an unknown."""
        self._forms: dict[Term, Form] = {}
        self._values: dict[Term, Term] = {}
        self._left: dict[Call, Polynomial] = {}

    def before(self, equations: Sequence[Term]) -> None:
        """Call it before a step's equations are taken as true."""
        algebra, expressions = self._hologram.algebra, self._hologram.expressions
        self._open += (each for each in equations if isinstance(each, Call) and each.head == "=")
        stated = {e: expressions.comparison(e, self._hologram.numbers)[0] for e in self._open}
        self._left = {e: rest for e, whole in stated.items() if (rest := algebra.reduced(whole))}
        self._open = [e for e, rest in self._left.items() if polynomials.degree(rest)]
        quantities = dict.fromkeys(q for equation in self._open for q in quantities_in(equation))
        self._values = {q: line for q in quantities if (line := self._known(q)) is not None}
        unknown = (quantity for quantity in quantities if quantity not in self._values)
        self._forms = {q: algebra.normal_form(self._variable(q)) for q in unknown}

    def lines(self) -> list[Term]:
        """The equations that the step has settled, in as few unknowns as can be."""
        values = self._hologram.algebra.values
        found = {q: form for q, form in self._forms.items() if self._variable(q) in values}
        settled = [e for e in self._open if self._unknowns(e) and found.keys() >= self._unknowns(e)]
        forms = {q: found[q] for q in found if any(q in self._unknowns(e) for e in settled)}
        if len(settled) > _MOST_EQUATIONS or len({*map(self._variable, forms)}) < 2:
            return []
        if any(isinstance(factor, Formula) for form in forms.values() for factor in form.values()):
            return []
        basis, changes = self._basis(forms)
        return list(self._written(settled, forms, basis, changes)) if basis else []

    def _basis(self, forms: Mapping[Term, Form]) -> tuple[dict[int, Term], dict[int, Polynomial]]:
        """Some quantities in which all can be written, and the free variables in terms of those."""
        target = self._goal.target
        asked = {q: f for q in quantities_in(target or "") for f in [forms.get(q)] if f}
        letters = {q: form for q, form in forms.items() if isinstance(q, str)}
        basis, changes = dict[int, Term](), dict[int, Polynomial]()
        for quantity, form in (letters | asked | dict(forms)).items():
            rest = polynomials.substitute(polynomial_of(form), changes)
            if free := [variable for variable in polynomials.variables_of(rest) if variable > ONE]:
                basis[column := ONE - 1 - len(basis)] = quantity
                factor = rest.pop((free[0],))
                change = polynomials.add(
                    {}, polynomials.add({(column,): 1}, rest, -1), divide(1, factor)
                )
                changes = {
                    v: polynomials.substitute(p, {free[0]: change}) for v, p in changes.items()
                }
                changes[free[0]] = change
        return (basis if len(basis) <= _MOST_UNKNOWNS else {}), changes

    def _written(
        self,
        equations: Sequence[Call],
        forms: Mapping[Term, Form],
        basis: Mapping[int, Term],
        changes: Mapping[int, Polynomial],
    ) -> Iterator[Term]:
        names = {column: measure_text(quantity) for column, quantity in basis.items()}
        lines = {
            quantity: _term(polynomials.substitute(polynomial_of(form), changes), names)
            for quantity, form in forms.items()
        }
        for quantity, line in lines.items():
            if line != (name := measure_text(quantity)):
                yield call("=", name, in_unit_of(quantity, line))
        for equation in equations:
            yield (line := textbook(equation, (self._values | lines).get))
            whole = polynomials.substitute(self._left[equation], changes)
            if len(basis) == 1 and polynomials.variables_of(whole) == [*basis] and len(whole) > 1:
                tidy = _collected(whole, names)
                is_new = source_text(tidy) != source_text(line) and isinstance(tidy.args[0], Call)
                yield from [tidy] * (is_new and not any(type(n) is Formula for n in whole.values()))

    def _unknowns(self, equation: Call) -> set[Term]:
        return {*quantities_in(equation)} - self._values.keys()

    def _variable(self, quantity: Term) -> int:
        return self._hologram.expressions.variable(quantity, self._hologram.numbers)


def _collected(polynomial: Polynomial, names: Mapping[int, str]) -> Call:
    """With its constant on the right, and a positive leading term."""
    side = sign(polynomial[max(polynomial, key=len)])
    left = {monomial: side * factor for monomial, factor in polynomial.items() if monomial}
    return call(
        "=", _term(left, names), linear_term([(-side * polynomial.get((), 0), None)], False)
    )


def _term(polynomial: Polynomial, names: Mapping[int, str]) -> Term:
    parts = [
        (polynomial[monomial], monomial_term(Counter(map(names.__getitem__, monomial)).items()))
        for monomial in sorted(polynomial, key=len, reverse=True)
    ]
    return linear_term(parts, False)
