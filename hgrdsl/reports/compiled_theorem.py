"""Shows what the compiler made of a theorem."""

from collections.abc import Iterator, Sequence

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.lowering.pattern_graph import pattern_graph
from hgrdsl.compiler.lowering.templates import sympy_template
from hgrdsl.reports.graphs import graph_text
from hgrdsl.runtime.ir import plan
from hgrdsl.runtime.ir.terms import Loop
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.text.notation import source_text

_MOST_LISTED_SYMMETRIES = 12


def anatomy_text(checked: CheckedTheorem, theorem: Theorem) -> str:
    route = theorem.plan.routes[0]
    steps = (_step_text(step) for step in (route.first, *route.rest))
    sections = {
        "pattern hologram": graph_text(pattern_graph(checked)),
        f"symmetry group, of order {len(theorem.symmetries)}": list(_symmetries(theorem)),
        "plan": [f"{number}. {text}" for number, text in enumerate(steps, 1)],
        "expansion": [f"new {name}" for name in theorem.constructed]
        + [source_text(term) for term in theorem.expansion],
        "templates": list(_templates(theorem)),
    }
    kind = "proving" if theorem.proving else "property"
    lines = [
        f"{theorem.name}: {theorem.title}",
        f"a {kind} theorem of cost {theorem.cost}, at {checked.at}",
    ]
    for title, items in sections.items():
        lines += ["", title, *(f"  {item}" for item in items)] if items else []
    return "\n".join(lines)


def _symmetries(theorem: Theorem) -> Iterator[str]:
    for order in theorem.symmetries[:_MOST_LISTED_SYMMETRIES]:
        yield _cycles(theorem.plan.names, order) or "the identity"
    if len(theorem.symmetries) > _MOST_LISTED_SYMMETRIES:
        yield f"and {len(theorem.symmetries) - _MOST_LISTED_SYMMETRIES} more"


def _cycles(names: Sequence[str], images: Sequence[str]) -> str:
    onward = {name: image for name, image in zip(names, images, strict=True) if name != image}
    text = ""
    while onward:
        cycle = [next(iter(onward))]
        while (image := onward.pop(cycle[-1])) != cycle[0]:
            cycle.append(image)
        text += f"({' '.join(cycle)})"
    return text


def _step_text(step: plan.PlanStep) -> str:
    match step:
        case plan.Lookup(table, names, keys):
            indexes = (f"{source_text(ours)} = {source_text(theirs)}" for ours, theirs in keys)
            return f"look up {table}({', '.join(names)})" + f", by {' and '.join(indexes)}" * bool(
                keys
            )
        case plan.Distinct(pairs):
            return f"keep {', '.join(f'{a} ≠ {b}' for a, b in pairs)}"
        case plan.Same(name, copy):
            return f"keep {name} = {copy}"
        case plan.Ordered(left, right):
            return f"break the symmetry: {' '.join(left)} before {' '.join(right)}"
        case plan.Unrotated(name, reversible):
            return f"break the symmetry: one start{' and direction' * reversible} for {name}"
        case plan.Visual(test):
            return f"test the drawing: {source_text(test)}"
        case plan.Absent(statement):
            return f"drop if known: {source_text(statement)}"
        case plan.Gate(constraint):
            return f"wait until entailed: {source_text(constraint)}"


def _templates(theorem: Theorem) -> Iterator[str]:
    for template in theorem.templates:
        lowered = sympy_template(template.statement)
        loop = source_text(Loop("", template.runs)) if template.runs else ""
        yield f"{lowered.expression.expand()} {lowered.sign} 0{loop}"
