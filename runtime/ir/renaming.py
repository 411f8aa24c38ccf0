"""Keeps a user's definition apart from a built-in word or a bundled definition of its name."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from hgrdsl.runtime.ir.plan import Lookup
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.terms import Call, Loop, rename_heads
from hgrdsl.runtime.ir.theorem import OWN, Definition, Pool, Theorem
from hgrdsl.runtime.ir.vocabulary import spelling_among
from hgrdsl.runtime.primitives.registry import BUILT_IN, RESERVED

T = TypeVar("T")
_NAMING_FIELDS = {Lookup: "table", Definition: "name", Theorem: "definition"}


def own_key(name: str) -> str:
    """What a pool calls a user's definition."""
    return OWN + name if name.lower() in BUILT_IN else name


def with_own_words(problem: Problem, pool: Pool) -> Problem:
    """The problem, with each built-in word that the user has defined meaning that definition."""
    own = [key.removeprefix(OWN) for key in pool.definitions if key.startswith(OWN)]
    if not own:
        return problem
    spellings = {word: spelling_among(word, own) for word in (*BUILT_IN, *own)}
    keys = {word: OWN + name for word, name in spellings.items() if name in own}
    return replace(
        problem, givens=renamed(problem.givens, keys), target=renamed(problem.target, keys)
    )


def clear_of_built_ins(pool: Pool) -> Pool:
    """For a pool that was compiled before some of its definitions' names were built in."""
    keys = {n: own_key(n) for n in pool.definitions.keys() - RESERVED if own_key(n) != n}
    if not keys:
        return pool
    definitions = {d.name: d for d in renamed((*pool.definitions.values(),), keys)}
    return replace(pool, theorems=renamed(pool.theorems, keys), definitions=definitions)


def renamed(compiled: T, keys: Mapping[str, str]) -> T:
    """Terms, theorems or definitions, with these definitions under other names."""
    value: Any = compiled
    if isinstance(value, Call | Loop):
        value = rename_heads(value, keys)
    elif type(value) is tuple:
        value = tuple(renamed(part, keys) for part in value)
    elif is_dataclass(value) and not isinstance(value, type):
        parts = {field.name: renamed(getattr(value, field.name), keys) for field in fields(value)}
        if naming := _NAMING_FIELDS.get(type(value)):
            parts[naming] = keys.get(parts[naming], parts[naming])
        value = replace(value, **parts)
    result: T = value
    return result
