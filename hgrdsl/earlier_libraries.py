"""The bundled library as each release had it, so that the proofs saved then still replay.

A proof names its theorems and quotes their words, and the library is free to change both.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files

from hgrdsl.runtime.ir.pool_file import pool_from_text
from hgrdsl.runtime.ir.renaming import renamed
from hgrdsl.runtime.ir.theorem import BUNDLED, Pool, Theorem


def earlier_pools(pool: Pool) -> Iterator[Pool]:
    """The pool with each released library, latest first, in place of the present one."""
    # Where a user's definition shadows a bundled one, the bundled one goes by a longer name.
    shadowed = {n.removeprefix(BUNDLED): n for n in pool.definitions if n.startswith(BUNDLED)}
    for library in _released() if pool.has_bundled else ():
        theorems = (_renamed_theorem(theorem, shadowed) for theorem in library)
        definitions = (renamed(d, shadowed) for d in library.definitions.values())
        yield Pool(
            tuple({**pool.by_name, **{theorem.name: theorem for theorem in theorems}}.values()),
            {**pool.definitions, **{definition.name: definition for definition in definitions}},
        )


@cache
def _released() -> list[Pool]:
    found = files("hgrdsl.theorems").joinpath("released").iterdir()
    latest_first = sorted(found, key=lambda file: (len(file.name), file.name), reverse=True)
    return [pool_from_text(file.read_text("utf-8"), file.name) for file in latest_first]


def _renamed_theorem(theorem: Theorem, names: Mapping[str, str]) -> Theorem:
    stem, dot, direction = theorem.name.partition(".")
    name = names.get(stem, stem) + dot + direction if theorem.definition else theorem.name
    return replace(renamed(theorem, names), name=name) if names else theorem
