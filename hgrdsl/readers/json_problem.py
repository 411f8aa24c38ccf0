"""Reads a JSON problem."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from hgrdsl.compiler.source import Source
from hgrdsl.readers.annotated import problem_from_forms
from hgrdsl.readers.constructions import problem_from_constructions
from hgrdsl.readers.hgp import problem_from_hgp
from hgrdsl.readers.json_keys import (
    CLAUSE_KEYS,
    FORMALGEO_KEYS,
    GOAL_KEY,
    has_forms,
    image_of,
    kind_of,
    text_under,
    texts_under,
)
from hgrdsl.readers.printed import is_only_english, printed_keys, read_printed
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import Problem

_WITHOUT_THE_DIAGRAM = "the text could not be tied to the diagram, so only its words are used"


def problem_from_json(data: object, default_id: str, place: str = "") -> Problem:
    try:
        if not isinstance(data, Mapping):
            raise ProblemError(f"a problem is a JSON object, and this is {kind_of(data)}")
        reader = _reader_for(data)
        problem = reader(problem_id(data, default_id), data)
        keys = printed_keys(data) if reader in (_from_english, _from_annotations) else {}
    except ProblemError as error:
        raise ProblemError(f"{place}: {error}" if place else str(error)) from None
    return replace(problem, image=image_of(data), printed_keys=keys)


def problem_id(data: object, default: str) -> str:
    if not isinstance(data, Mapping):
        return default
    found = data.get("id", data.get("problem_id") if GOAL_KEY in data else None)
    return str(found) if isinstance(found, str | int | float) else default


def _reader_for(data: Mapping[str, Any]) -> Callable[[str, Mapping[str, Any]], Problem]:
    """The keys tell the language. Logic forms come first, and English is the last resort."""
    languages = {
        "`hgp`": (["hgp"], _from_hgp),
        "FormalGeo's clauses": ([*FORMALGEO_KEYS], _from_clauses),
        "`constructions`": (["constructions"], _from_constructions),
    }
    used = [
        name for name, (keys, _) in languages.items() if any(data.get(k) is not None for k in keys)
    ]
    if has_forms(data) or not used:
        return _from_english if is_only_english(data) else _from_annotations
    if len(used) > 1:
        raise ProblemError(f"it has both {used[0]} and {used[1]}; keep one of them")
    return languages[used[0]][1]


def _from_constructions(name: str, data: Mapping[str, Any]) -> Problem:
    return problem_from_constructions(name, text_under(data, "constructions"))


def _from_hgp(name: str, data: Mapping[str, Any]) -> Problem:
    if data.get("point_positions"):
        raise ProblemError("it has both `hgp` and `point_positions`; put them in a `figure` block")
    return replace(problem_from_hgp(Source("hgp", text_under(data, "hgp"))), id=name)


def _from_clauses(name: str, data: Mapping[str, Any]) -> Problem:
    with off_the_clock():
        from hgrdsl.readers.formalgeo.reader import problem_from_clauses

    clauses = [clause for key in CLAUSE_KEYS for clause in texts_under(data, key)]
    return problem_from_clauses(name, clauses, text_under(data, GOAL_KEY).strip())


def _from_english(name: str, data: Mapping[str, Any]) -> Problem:
    with off_the_clock():
        from hgrdsl.readers.english import problem_from_english

    return problem_from_english(name, text_under(data, "problem_text"))


def _from_annotations(name: str, data: Mapping[str, Any]) -> Problem:
    printed = read_printed(data)
    data, text = {**data, **printed.keys}, printed.text
    if printed.is_only_prose:
        alone = _from_english(name, data)
        return replace(alone, warnings=tuple(dict.fromkeys((*printed.warnings, *alone.warnings))))
    if text and text.defect and (alone := _from_english(name, data)).target is not None:
        return replace(alone, warnings=(*alone.warnings, _WITHOUT_THE_DIAGRAM))
    problem = problem_from_forms(name, data, text, printed.warnings)
    return replace(problem, defect=printed.defect or problem.defect)
