"""Says where a run that is stuck has got to."""

from collections.abc import Iterable, Iterator

from hgrdsl.runtime.algebra.linear import ONE
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.ir.terms import Call, call, names_in
from hgrdsl.runtime.matching.guards import entailed
from hgrdsl.runtime.text.notation import quantity_text, source_text, textbook
from hgrdsl.runtime.text.numbers import value_text
from hgrdsl.runtime.vocabulary import COMPARISONS

_MOST_KNOWN = 10
_MOST_ROUTES = 3


def is_adrift(hologram: Hologram) -> bool:
    """Whether the target is an unknown that no given speaks of. No theorem can speak of it."""
    target = hologram.target
    return isinstance(target, str) and target not in names_in(*hologram.comparisons)


def impasse_text(hologram: Hologram, target: str) -> str:
    values, meanings = hologram.algebra.linear.values, hologram.quantities.meanings

    def name(variable: int) -> str:
        return quantity_text(meanings[variable], hologram.names)

    known = [v for v in values if v in meanings and meanings[v].kind != "reflex"]
    texts = [f"{name(variable)} {value_text(values[variable])}" for variable in known[:_MOST_KNOWN]]
    texts += [f"and {len(known) - _MOST_KNOWN} more"] * (len(known) > _MOST_KNOWN)
    if hologram.target_variable is None:
        return f"{_verdict_on_claim(hologram, target)}\nknown: {', '.join(texts) or 'no value'}"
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


def _verdict_on_claim(hologram: Hologram, claim: str) -> str:
    assert isinstance(hologram.target, Call)
    for part in hologram.target.args:
        if isinstance(part, Call) and part.head in COMPARISONS:
            left, right = part.args
            denials = {"=": [("<", left, right), ("<", right, left)], "<": [("<=", right, left)]}
            for denial in denials.get(part.head, [("<", right, left)]):
                if entailed(hologram, call(*denial), hologram.numbers, set()):
                    return f"the claim is false: {source_text(textbook(call(*denial)))}"
    return f"nothing more follows, and it is not proved that {claim}"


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
