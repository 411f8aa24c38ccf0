"""Decides whether the facts so far entail a constraint."""

from hgrdsl.runtime.algebra.polynomials import Polynomial, degree
from hgrdsl.runtime.errors import UndefinedError
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.ir.bindings import figures, unroll
from hgrdsl.runtime.ir.terms import Call, Loop, Term
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, record_of
from hgrdsl.runtime.primitives.registry import RELATIONS
from hgrdsl.runtime.primitives.values import Binding
from hgrdsl.runtime.provenance import EVIDENT, Joint, Reason

ANYTHING = -1
"""In a set of watched variables, says that any change at all may matter."""
NONLINEAR = -2
"""Says that a change among the inequalities or the nonlinear equations may matter."""


def entailed(
    hologram: Hologram, constraint: Term, binding: Binding, watched: set[int]
) -> Reason | None:
    """Why the constraint holds. If it does not yet, `watched` gains what must change first."""
    try:
        return _entailed(hologram, constraint, binding, watched)
    except (UndefinedError, OverflowError):
        return None


def refuted(hologram: Hologram, statement: Term, binding: Binding) -> Reason | None:
    """Why the statement cannot hold, where that shows at once."""
    if isinstance(statement, Loop):
        turns = unroll(statement.runs, binding)
        return next(filter(None, (refuted(hologram, statement.body, t) for t in turns)), None)
    assert isinstance(statement, Call)
    if statement.head in ("and", "or"):
        reasons = [why for arg in statement.args if (why := refuted(hologram, arg, binding))]
        if statement.head == "and":
            return reasons[0] if reasons else None
        return Joint(*reasons) if len(reasons) == len(statement.args) else None
    found = (entailed(hologram, denial, binding, set()) for denial in denials(statement))
    return next(filter(None, found), None)


def denials(statement: Call) -> list[Call]:
    """Statements, any of which rules this one out."""
    if statement.head in RELATIONS:
        rival = record_of(statement, RELATIONS).excludes
        return [Call(rival, statement.args)] if rival else []
    signs = {"=": "<", "!=": "=", "<": "<=", "<=": "<"}
    if statement.head not in signs:
        return []
    backwards = Call(signs[statement.head], statement.args[::-1])
    if statement.head != "=":
        return [backwards]
    return [Call("<", statement.args), backwards, Call("!=", statement.args)]


def entailed_polynomial(
    hologram: Hologram, polynomial: Polynomial, sign: str, watched: set[int]
) -> Reason | None:
    reason = hologram.algebra.entails(polynomial, sign)
    watched.update(*polynomial)
    if sign != "=" or degree(polynomial) > 1:
        watched.add(NONLINEAR)
    return reason


def _entailed(hologram: Hologram, term: Term, binding: Binding, watched: set[int]) -> Reason | None:
    if isinstance(term, Loop):
        return _each(hologram, [(term.body, turn) for turn in unroll(term.runs, binding)], watched)
    assert isinstance(term, Call)
    if term.head in COMPARISONS:
        polynomial, sign, _ = hologram.expressions.comparison(term, binding)
        return entailed_polynomial(hologram, polynomial, sign, watched)
    if term.head == "and":
        return _each(hologram, [(arg, binding) for arg in term.args], watched)
    if term.head == "or":
        return next(
            filter(None, (entailed(hologram, a, binding, watched) for a in term.args)), None
        )
    if term.head == "not":
        return None if entailed(hologram, term.args[0], binding, set()) else EVIDENT
    watched.add(ANYTHING)
    return hologram.facts.reason_for(term.head, figures(term, binding))


def _each(
    hologram: Hologram, parts: list[tuple[Term, Binding]], watched: set[int]
) -> Reason | None:
    reasons = []
    for term, binding in parts:
        if (reason := _entailed(hologram, term, binding, watched)) is None:
            return None
        reasons.append(reason)
    return Joint(*reasons)
