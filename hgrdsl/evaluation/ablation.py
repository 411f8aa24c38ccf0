"""Takes parts of the method away, to measure what each contributes."""

from collections.abc import Collection
from dataclasses import replace

from hgrdsl.compiler.checked import Library
from hgrdsl.runtime.ir.theorem import Pool

PARTS = ("proving", "property", "constraints", "visual")


def ablated(library: Library, without: Collection[str]) -> Pool:
    """Without constraints of either kind, theorems fire where they do not hold."""
    theorems = [t for t in library.pool if ("proving" if t.proving else "property") not in without]
    if "constraints" in without or "visual" in without:
        from hgrdsl.compiler.library import compile_theorem

        written = (library.theorems[theorem.name] for theorem in theorems)
        loosened = (
            replace(
                theorem,
                constraints=() if "constraints" in without else theorem.constraints,
                visual=() if "visual" in without else theorem.visual,
            )
            for theorem in written
        )
        theorems = [compile_theorem(theorem, library.pool.definitions) for theorem in loosened]
    return replace(library.pool, theorems=tuple(theorems))
