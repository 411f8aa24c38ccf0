"""Explains where a theorem fired in a problem, or why it did not."""

from collections.abc import Iterator

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.verification.near_misses import NearMiss, near_misses
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.ir.bindings import figures
from hgrdsl.runtime.ir.terms import Call, Term, calls_in, names_in, rename
from hgrdsl.runtime.ir.theorem import Theorem
from hgrdsl.runtime.primitives.registry import MEASURES
from hgrdsl.runtime.primitives.values import Binding
from hgrdsl.runtime.proofs.script import tidy_binding
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.text.notation import figure_text, sentence_text, source_text, textbook_text
from hgrdsl.runtime.text.numbers import value_text

_MOST_LISTED = 8


def why_text(checked: CheckedTheorem, theorem: Theorem, state: State) -> str:
    """`state` has been run until nothing more followed."""
    hologram, names = state.hologram, state.hologram.names

    def place(binding: Binding) -> str:
        return ", ".join(f"{name} = {figure_text(value, names)}" for name, value in binding.items())

    fired = [tidy_binding(theorem, f.binding, names) for f in state.firings if f.theorem is theorem]
    if fired:
        entries = {place(b): [sentence_text(theorem.sentence, b, names)] for b in fired}
        heading = f"{theorem.name} matched in {len(entries)} place{'s' * (len(entries) != 1)}:"
    else:
        closest = {}
        for miss in near_misses(checked, state.view, state.pool.definitions):
            tidy = tidy_binding(theorem, miss.binding, names)
            if tidy == miss.binding or place(tidy) not in closest:
                closest[place(tidy)] = miss
        entries = {place(m.binding): list(_lacks(m, hologram)) for m in closest.values()}
        pattern = "; ".join(map(source_text, checked.pattern))
        nearest = "It came closest here:" if entries else f"Nothing is like its pattern: {pattern}"
        heading = f"{theorem.name} did not match. {nearest}"
    lines = [heading]
    for where in sorted(entries)[:_MOST_LISTED]:
        lines += [f"  {where}", *(f"    {detail}" for detail in entries[where])]
    lines += [f"  and {len(entries) - _MOST_LISTED} more"] * (len(entries) > _MOST_LISTED)
    return "\n".join(lines)


def _lacks(miss: NearMiss, hologram: Hologram) -> Iterator[str]:
    renaming = {name: figure_text(value, hologram.names) for name, value in miss.binding.items()}

    def text(term: Term) -> str:
        return source_text(rename(term, renaming))

    for term in miss.lacking:
        if isinstance(term, Call) and term.head == "not":
            yield f"is suppressed, since {text(term.args[0])} is known"
        else:
            known = ", ".join(dict.fromkeys(_known_values(term, miss.binding, hologram)))
            yield f"lacks {text(term)}" + f" (known: {known})" * bool(known)
    for test, truth in miss.unseen.items():
        points = (miss.binding[name] for name in names_in(test))
        unplaced = [
            hologram.names[p]
            for p in points
            if hologram.facts.reason_for("point", (p,)) and not hologram.sketch.shows(p)
        ]
        cause = (
            f"there is no position for {', '.join(unplaced)}"
            if unplaced
            else "the drawing cannot tell"
        )
        yield f"lacks {text(test)}: {'it is drawn otherwise' if truth is False else cause}"


def _known_values(term: Term, binding: Binding, hologram: Hologram) -> Iterator[str]:
    for part in calls_in(term):
        if part.head in MEASURES and binding.keys() >= {*names_in(part)}:
            variable = hologram.quantities.variable(part.head, figures(part, binding))
            if (value := hologram.algebra.values.get(variable)) is not None:
                yield f"{textbook_text(part, binding, hologram.names)} {value_text(value)}"
