"""Says where a run that is stuck has got to."""

from collections.abc import Iterable, Iterator

from hgrdsl.runtime.algebra.elimination import ONE
from hgrdsl.runtime.hologram.goal import Goal
from hgrdsl.runtime.text.notation import quantity_text
from hgrdsl.runtime.text.numbers import value_text

_MOST_KNOWN = 10
_MOST_ROUTES = 3


def stuck_report(goal: Goal, target: str) -> str:
    progress = progress_report(goal, target)
    if goal.claim:
        return "\n".join([f"nothing more follows, and it is not proved that {target}", *progress])
    lacks = f"no formula in {', '.join(goal.parameters)}" if goal.parameters else "no value"
    hint = "`hgrc why THEOREM PROBLEM` says what a theorem lacked"
    return "\n".join([f"nothing more follows, and {target} has {lacks}", *progress, hint])


def progress_report(goal: Goal, target: str) -> list[str]:
    hologram = goal.hologram
    values, meanings = hologram.algebra.values, hologram.quantities.meanings

    def name(variable: int) -> str:
        return quantity_text(meanings[variable], hologram.names)

    known = [v for v in values if v in meanings and meanings[v].kind != "reflex"]
    texts = [f"{name(variable)} {value_text(values[variable])}" for variable in known[:_MOST_KNOWN]]
    texts += [f"and {len(known) - _MOST_KNOWN} more"] * (len(known) > _MOST_KNOWN)
    lines = [f"known: {', '.join(texts) or 'no value'}"]
    if goal.claim:
        return lines
    routes = sorted(dict.fromkeys(filter(None, _gaps(goal))), key=len)[:_MOST_ROUTES]
    if gaps := "; or ".join(" and ".join(map(name, route)) for route in routes):
        return [*lines, f"it would follow from: {gaps}"]
    return [*lines, f"no equation ties {target} to another measure"]


def _gaps(goal: Goal) -> Iterator[tuple[int, ...]]:
    """For each equation that mentions the target, the other unknowns in it."""
    hologram, algebra, sought = goal.hologram, goal.hologram.algebra, goal.sought()
    equations: list[Iterable[int]] = [form.keys() - {ONE} for form, _ in algebra.linear_equations]
    equations += (equation.variables for equation in algebra.waiting)
    # Measures that move with the target are as good as the target, and no step towards it.
    directions = {algebra.shape(variable).direction for variable in sought - algebra.values.keys()}
    for variables in equations:
        unknown = hologram.expressions.underlying(list(variables)) - algebra.values.keys()
        others = {v for v in unknown if algebra.shape(v).direction not in directions}
        if others != unknown:
            yield tuple(sorted(others))
    if len(sought) > 1:
        yield tuple(sorted(sought - algebra.values.keys()))
