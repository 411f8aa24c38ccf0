"""Writes out the expressions that authors name: with `let`, or as measures of their own."""

from collections.abc import Mapping, Sequence
from itertools import count

from hgrdsl.runtime.ir.constants import why_undefined
from hgrdsl.runtime.ir.terms import (
    Call,
    Loop,
    Named,
    Run,
    Term,
    calls_in,
    named,
    names_in,
    repeated_name,
)
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.primitives.registry import FIGURES, MEASURES, signatures_of
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.thresholds.limits import MOST_NAMED_NESTING, MOST_NAMED_PARTS


def instance(measure: Definition, args: Sequence[Term]) -> Term:
    """A measure's formula at these arguments, under the measure's name."""
    assert measure.formula is not None
    formula = _substituted(measure.formula, dict(zip(measure.parameters, args, strict=True)))
    return named(Call(measure.name, tuple(args)), formula)


def sorts_of(parameter: str, formula: Term) -> list[Sort]:
    """Those that suit all its uses. `area(x)`, for one, takes a polygon as well as a circle."""
    suiting = set(Sort)
    for part in calls_in(formula):
        signatures = [s.sorts_for(len(part.args)) for s in signatures_of(part.head)]
        for index, arg in enumerate(part.args):
            if isinstance(arg, Loop) and parameter in (run.polygon for run in arg.runs):
                suiting &= {Sort.POLYGON}
            elif arg == parameter or (isinstance(arg, Loop) and arg.body == parameter):
                suiting &= {sorts[index] for sorts in signatures if sorts} or {Sort.NUMBER}
    return [sort for sort in Sort if sort in suiting] if formula != parameter else [Sort.NUMBER]


def accepted_sorts(measure: Definition) -> list[list[Sort]]:
    """For each parameter."""
    assert measure.formula is not None
    return [sorts_of(parameter, measure.formula) for parameter in measure.parameters]


def signature_text(measure: Definition) -> str:
    return ", ".join(" or ".join(sort.value for sort in sorts) for sorts in accepted_sorts(measure))


def why_too_large(term: Term) -> str | None:
    """Names that build on each other can double an expression at every step."""
    level, parts = [term], 0
    for _ in range(MOST_NAMED_NESTING):
        if (parts := parts + len(level)) > MOST_NAMED_PARTS:
            return f"written out, it has more than {MOST_NAMED_PARTS} parts"
        level = [part for whole in level for part in _parts(whole)]
    return f"written out, it nests more than {MOST_NAMED_NESTING} deep" if level else None


def why_unusable(formula: Term) -> str | None:
    """What is wrong with a measure's formula at the arguments that it was given."""
    if cause := why_too_large(formula):
        return cause
    for part in reversed(list(calls_in(formula))):  # an operation comes after its operands
        if part.head in FIGURES or part.head in MEASURES:
            if twice := repeated_name(part.args):
                return f"`{twice}` would stand twice in its `{part.head}`"
        elif cause := why_undefined(part):
            return cause
    return None


def _parts(term: Term) -> tuple[Term, ...]:
    if isinstance(term, Loop):
        return (term.body,)
    return term.args if isinstance(term, Call) else ()


def _substituted(term: Term, values: Mapping[str, Term]) -> Term:
    if isinstance(term, str):
        return values.get(term, term)
    if isinstance(term, Loop):
        # The loop's own names must not capture those of the arguments.
        taken, own = set(names_in(*values.values())), dict[str, str]()
        for name in (name for run in term.runs for name in run.corners):
            own[name] = next(new for n in count() if (new := name + "'" * n) not in taken)
            taken.add(own[name])
        runs = tuple(
            Run(tuple(own[name] for name in run.corners), _substituted(run.polygon, values))
            for run in term.runs
        )
        return Loop(_substituted(term.body, {**values, **own}), runs)
    if not isinstance(term, Call):
        return term
    plain = Call(term.head, tuple(_substituted(arg, values) for arg in term.args))
    return named(_substituted(term.name, values), plain) if isinstance(term, Named) else plain
