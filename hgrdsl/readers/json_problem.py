"""Reads a JSON problem."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hgrdsl.readers.json_keys import image_of, kind_of, logic_forms, texts_under
from hgrdsl.readers.printed import read_printed
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import Position, Problem, check_size
from hgrdsl.runtime.thresholds.limits import FARTHEST_COORDINATE

_NO_POSITION = [-1, -1]


def problem_from_json(data: object, default_id: str, place: str = "") -> Problem:
    with off_the_clock():
        from hgrdsl.readers.formal.reader import problem_from_annotations
        from hgrdsl.readers.formal.repairs import Annotations
        from hgrdsl.readers.geometry3k.repairs import Geometry3KRepairs

    try:
        if not isinstance(data, Mapping):
            raise ProblemError(f"a problem is a JSON object, and this is {kind_of(data)}")
        printed = read_printed(data)
        data, warnings = {**data, **printed.keys}, printed.warnings
        annotations = Annotations(
            forms=logic_forms(data),
            lines=texts_under(data, "line_instances"),
            circles=texts_under(data, "circle_instances"),
            positions=_positions(data.get("point_positions"), warnings),
            text=str(data.get("problem_text") or ""),
        )
        check_size(len(annotations.positions), len(annotations.forms) + len(annotations.lines))
        # Parsers trained on Geometry3K repeat its errors, so every JSON problem gets the repairs.
        name = problem_id(data, default_id)
        problem = problem_from_annotations(name, annotations, warnings, Geometry3KRepairs)
    except ProblemError as error:
        raise ProblemError(f"{place}: {error}" if place else str(error)) from None
    return replace(problem, image=image_of(data), defect=printed.defect or problem.defect)


def problem_id(data: object, default: str) -> str:
    found = data.get("id") if isinstance(data, Mapping) else None
    return str(found) if isinstance(found, str | int | float) else default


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
