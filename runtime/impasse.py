"""Says where a run that is stuck has got to."""

from collections.abc import Iterable, Iterator

from hgrdsl.runtime.algebra.display import value_text
from hgrdsl.runtime.algebra.linear import ONE
from hgrdsl.runtime.hologram.core import Hologram
from hgrdsl.runtime.notation import quantity_text

_MOST_KNOWN = 10
_MOST_ROUTES = 3


def impasse_text(hologram: Hologram, target: str) -> str:
    values, meanings = hologram.algebra.linear.values, hologram.quantities.meanings

    def name(variable: int) -> str:
        return quantity_text(meanings[variable], hologram.names)

    known = [variable for variable in values if variable in meanings]
    texts = [f"{name(variable)} {value_text(values[variable])}" for variable in known[:_MOST_KNOWN]]
    texts += [f"and {len(known) - _MOST_KNOWN} more"] * (len(known) > _MOST_KNOWN)
    routes = sorted(dict.fromkeys(filter(None, _gaps(hologram))), key=len)[:_MOST_ROUTES]
    gaps = "; or ".join(" and ".join(map(name, route)) for route in routes)
    return "\n".join(
        [
            f"nothing more follows, and {target} has no value",
            f"known: {', '.join(texts) or 'no value'}",
            f"it would follow from: {gaps}"
            if gaps
            else f"no equation ties {target} to another measure",
            "`hgrc why THEOREM PROBLEM` says what a theorem lacked",
        ]
    )


def _gaps(hologram: Hologram) -> Iterator[tuple[int, ...]]:
    """For each equation that mentions the target, the other unknowns in it."""
    linear, sought = hologram.algebra.linear, hologram.sought()
    equations: list[Iterable[int]] = [form.keys() - {ONE} for form, _ in linear.inputs]
    equations += (equation.variables for equation in hologram.algebra.waiting())
    # Measures that move with the target are as good as the target, and no step towards it.
    directions = {linear.shape(variable).direction for variable in sought - linear.values.keys()}
    for variables in equations:
        unknown = hologram.expressions.underlying(list(variables)) - linear.values.keys()
        others = {v for v in unknown if linear.shape(v).direction not in directions}
        if others != unknown:
            yield tuple(sorted(others))
    if len(sought) > 1:
        yield tuple(sorted(sought - linear.values.keys()))
