"""The theorems that say what a statement or a measure comes to in coordinates."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hgrdsl.runtime.ir.terms import Call, Loop, Term, calls_in, head_of, names_in
from hgrdsl.runtime.ir.theorem import AXES, Theorem
from hgrdsl.runtime.ir.vocabulary import figure_sort, implications, quantities_in
from hgrdsl.runtime.primitives.registry import FIGURES, MEASURES
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.text.instantiation import Places, concrete

_DECLARING = (AXES, "point", "circle", "segment", "triangle", "polygon", "arc_of", "center")
"""Premises that only name the parts of a subject."""


@dataclass(frozen=True, eq=False)
class Use:
    """A theorem at some places."""

    theorem: Theorem
    places: Places
    subject: Call

    @cached_property
    def equations(self) -> list[Call]:
        whole = (
            Loop(template.statement, template.runs) if template.runs else template.statement
            for template in self.theorem.templates
        )
        return [part for term in whole for part in conjuncts(concrete(term, self.places))]


class _Formula(NamedTuple):
    subject: Call
    theorem: Theorem


class Formulas:
    def __init__(self, theorems: Iterable[Theorem], centers: Mapping[str, str]) -> None:
        """Those with `axes` are preferred, and then the cheaper. `centers` has each circle's."""
        self._centers, self._by_head = centers, defaultdict[str, list[_Formula]](list)
        for theorem in sorted(theorems, key=lambda each: (not each.is_on_axes, each.cost)):
            if subject := subject_of(theorem):
                self._by_head[subject.head].append(_Formula(subject, theorem))
        self._uses: dict[Call, Use | None] = {}

    def use_for(self, term: Call) -> Use | None:
        if term not in self._uses:
            options = (self._use(formula, term) for formula in self._by_head.get(term.head, ()))
            self._uses[term] = next(filter(None, options), None)
        return self._uses[term]

    def _use(self, formula: _Formula, term: Call) -> Use | None:
        theorem, places = formula.theorem, dict[str, Term]()
        if not self._unifies(formula.subject, term, theorem, places):
            return None
        for head, args in _naming(theorem):
            one, other = map(str, args)
            if head == "center":
                places[one] = self._centers[str(places[other])]
            elif isinstance(arc := places[one], Call):
                places[other] = arc.args[-1]
        return Use(theorem, {name: places[name] for name in theorem.sorts}, term)

    def _unifies(self, part: Term, term: Term, theorem: Theorem, places: dict[str, Term]) -> bool:
        if isinstance(part, str):
            named = Sort.CIRCLE if isinstance(term, str) and term in self._centers else Sort.POINT
            sort = figure_sort(head_of(term)) or named
            return sort is theorem.sorts[part] and places.setdefault(part, term) == term
        if not (isinstance(part, Call) and isinstance(term, Call)):
            return False
        sorts = {figure_sort(part.head), figure_sort(term.head)}
        return (
            (part.head == term.head or sorts == {Sort.POLYGON})
            and len(part.args) == len(term.args)
            and all(
                self._unifies(*pair, theorem, places)
                for pair in zip(part.args, term.args, strict=True)
            )
        )


def subject_of(theorem: Theorem) -> Call | None:
    """The one statement that it translates, or else the measure that it gives outright.

    Without `axes` it can only be a measure of a region or an arc, or one that is `specialized`.
    """
    equations = [t.statement for t in theorem.templates if t.sign == "="]
    is_plain = not (theorem.constraints or theorem.visual or theorem.expansion)
    if not (is_plain and equations and len(equations) == len(theorem.templates)):
        return None
    figures = (part for part in calls_in(equations[0].args[0]) if part.head in FIGURES)
    implied = {relation for figure in figures for relation in implications(figure)}
    stated = [p for p in theorem.premises if head_of(p) not in _DECLARING and p not in implied]
    measures = [] if stated or len(equations) > 1 else quantities_in(equations[0])[:1]
    match stated or measures:
        case [Call() as subject] if theorem.is_on_axes or _is_outright(subject, equations[0]):
            named = {*names_in(subject, *_naming(theorem))}
            return (
                subject if named >= theorem.sorts.keys() and _is_named(theorem, subject) else None
            )
    return None


def _is_outright(subject: Call, equation: Call) -> bool:
    if subject.head not in MEASURES or subject != equation.args[0]:
        return False
    is_of_a_figure = len(subject.args) == 1 and subject.head != "radius"
    return (is_of_a_figure and not MEASURES[subject.head].first.anchored) or MEASURES[
        subject.head
    ].first.specialized


def _is_named(theorem: Theorem, subject: Call) -> bool:
    """Whether each arc's circle and each circle's center can be looked up, and is not a test."""
    known = {*names_in(subject)}
    for head, args in _naming(theorem):
        source, found = args if head == "arc_of" else args[::-1]
        if source not in known or found in known or not isinstance(found, str):
            return False
        known.add(found)
    return True


def _naming(theorem: Theorem) -> list[Call]:
    calls = [premise for premise in theorem.premises if isinstance(premise, Call)]
    return [premise for head in ("arc_of", "center") for premise in calls if premise.head == head]


def conjuncts(term: Term) -> list[Call]:
    assert isinstance(term, Call)
    return [part for arg in term.args for part in conjuncts(arg)] if term.head == "and" else [term]
