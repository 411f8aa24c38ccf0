"""Warnings about theorems that compile, but are probably not what was meant."""

from collections.abc import Iterable, Mapping

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.lowering.canonical import canonical
from hgrdsl.compiler.lowering.planner import expected_matches
from hgrdsl.runtime.ir.plan import Lookup, Plan
from hgrdsl.runtime.ir.terms import Term, call, head_of, names_in
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, cues
from hgrdsl.runtime.primitives.registry import RELATIONS
from hgrdsl.runtime.text.notation import source_text


def linked_names(relations: Iterable[Term]) -> list[set[str]]:
    """The groups of names that the relations tie together."""
    parts: list[set[str]] = []
    for tie in filter(None, (set(names_in(relation)) for relation in relations)):
        joined = tie.union(*(part for part in parts if part & tie))
        parts = [*(part for part in parts if not part & tie), joined]
    return parts


def warn_of_unused_names(theorem: CheckedTheorem, report: Report) -> None:
    for name in theorem.sorts:
        uses = [statement for statement in theorem.statements() if name in names_in(statement)]
        if len(uses) > 1 or f"{{{name}}}" in theorem.sentence:
            continue
        # A definition, a likeness or a polygon says something of its other names too.
        if head_of(uses[0]) in RELATIONS.keys() - {"similar", "congruent", "polygon", "mentioned"}:
            hint = "the theorem fires again for each value that it can take"
            report.warn("unused-name", f"`{name}` is never used", theorem.places[uses[0]], hint)


def warn_of_repeated_premises(theorem: CheckedTheorem, report: Report) -> None:
    """One equation among several may be there so that the theorem stays symmetric."""
    known = {canonical(premise, {}) for premise in theorem.pattern + theorem.constraints}
    conclusions = theorem.expansion + theorem.equations
    repeats = [term for term in conclusions if canonical(term, {}) in known]
    for term in (t for t in repeats if len(repeats) == len(conclusions) or head_of(t) != "="):
        message = f"`{source_text(term)}` is one of the premises, so it adds nothing"
        report.warn("repeats-premise", message, theorem.places[term])


def warn_of_disconnection(theorem: CheckedTheorem, plan: Plan, report: Report) -> None:
    relations = [c for c in theorem.constraints if not {*COMPARISONS, "not"} & {head_of(c)}]
    sharing = (call("may be", *sorted(pair)) for pair in theorem.overlaps)
    cued = call("and", *(term for term in theorem.pattern if head_of(term) in cues()))  # always few
    parts = linked_names([*theorem.pattern, *relations, *sharing, *[cued] * bool(cued.args)])
    if len(parts) < 2:
        return
    groups = sorted(
        ([term for term in theorem.pattern if part >= {*names_in(term)}] for part in parts),
        key=lambda group: theorem.pattern.index(group[0]),
    )
    listed = " and ".join(", ".join(names_in(*group)) for group in groups)
    counts = [round(expected_matches(group)) for group in groups]
    indexed = any(isinstance(step, Lookup) and step.keys for step in plan.routes[0].rest)
    cost = f"costs about {' × '.join(map(str, counts))} combinations in a small figure"
    cost += ", though equal measures index them" if indexed else ""
    hint = "link the parts, or write `may be` if they can share points"
    at = theorem.places[groups[1][0]]
    report.warn("disconnected-pattern", f"nothing links {listed}, so matching {cost}", at, hint)


def warn_of_duplicates(
    theorems: Mapping[str, CheckedTheorem], certificates: Mapping[str, str], report: Report
) -> None:
    """Each repeat is reported against the first theorem that has its certificate."""
    first: dict[str, CheckedTheorem] = {}
    for name, certificate in certificates.items():
        original = first.setdefault(certificate, theorems[name])
        if original is not theorems[name]:
            message = f"`{name}` repeats `{original.name}` ({original.at}), up to renaming"
            report.warn("duplicate", message, theorems[name].at)
