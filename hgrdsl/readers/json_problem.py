"""Reads a JSON problem."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from hgrdsl.compiler.source import Source
from hgrdsl.readers.constructions import problem_from_constructions
from hgrdsl.readers.hgp import problem_from_hgp
from hgrdsl.readers.json_keys import (
    CLAUSE_KEYS,
    FORMALGEO_KEYS,
    GOAL_KEY,
    has_forms,
    image_of,
    kind_of,
    logic_forms,
    text_under,
    texts_under,
)
from hgrdsl.readers.printed import is_only_english, printed_keys, read_printed
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import Position, Problem, check_size
from hgrdsl.runtime.thresholds.limits import FARTHEST_COORDINATE

_NO_POSITION = [-1, -1]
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
    if text and text.defect and (alone := _from_english(name, data)).target is not None:
        return replace(alone, warnings=(*alone.warnings, _WITHOUT_THE_DIAGRAM))
    if not (text and text.asked):
        problem = _from_forms(name, data, printed.warnings)
        return replace(problem, defect=printed.defect or problem.defect)
    problems: list[Problem] = []
    for number, (asked, presentation) in enumerate(text.asked, 1):
        own = {**data, "text_logic_form": [*text.stated, asked]}
        problem = _from_forms(
            f"{name}, question {number}" if problems else name, own, [*printed.warnings]
        )
        givens = (*problem.givens, *text.others)
        problems.append(
            replace(problem, givens=givens, text=data["problem_text"], presentation=presentation)
        )
    return replace(problems[0], further=tuple(problems[1:]))


def _from_forms(name: str, data: Mapping[str, Any], warnings: list[str]) -> Problem:
    with off_the_clock():
        from hgrdsl.readers.formal.reader import problem_from_annotations
        from hgrdsl.readers.formal.repairs import Annotations
        from hgrdsl.readers.geometry3k.repairs import Geometry3KRepairs

    annotations = Annotations(
        forms=logic_forms(data),
        lines=texts_under(data, "line_instances"),
        circles=texts_under(data, "circle_instances"),
        positions=_positions(data.get("point_positions"), warnings),
        text=str(data.get("problem_text") or ""),
    )
    check_size(len(annotations.positions), len(annotations.forms) + len(annotations.lines))
    # Parsers trained on Geometry3K repeat its errors, so all logic forms get the repairs.
    return problem_from_annotations(name, annotations, warnings, Geometry3KRepairs)


def _positions(given: object, warnings: list[str]) -> dict[str, Position]:
    if not given:
        return {}
    if not isinstance(given, Mapping):
        raise ProblemError(f"`point_positions` must map names to [x, y], and is {kind_of(given)}")
    positions = {}
    for name, at in given.items():
        pair = [_coordinate(value) for value in at] if isinstance(at, list | tuple) else []
        if len(pair) == 2 and all(abs(value) < FARTHEST_COORDINATE for value in pair):
            if pair != _NO_POSITION:
                positions[str(name).strip()] = (pair[0], pair[1])
        elif at is not None:
            warnings.append(f"left out the position of {name}: it is not a pair of numbers")
    return positions


def _coordinate(value: Any) -> float:
    try:
        return math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan
