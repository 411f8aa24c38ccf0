"""Reads a problem from the JSON keys of the field's data sets."""

import math
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from hgrdsl.readers.formal.reader import Annotations, problem_from_annotations
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.hologram.drawing import FARTHEST, Position
from hgrdsl.runtime.problem import Problem, check_size

_FORM_KEYS = ("logic_form", "diagram_logic_form", "dissolved_text_logic_form")
_NO_POSITION = [-1, -1]


def problem_from_json(data: object, default_id: str, place: str = "") -> Problem:
    prefix = f"{place}: " if place else ""
    if not isinstance(data, Mapping):
        raise ProblemError(f"{prefix}a problem is a JSON object, and this is {_kind(data)}")
    warnings: list[str] = []
    try:
        forms = {key: _texts(data, key) + _texts(data, f"{key}s") for key in _FORM_KEYS}
        undissolved = _texts(data, "text_logic_form") + _texts(data, "text_logic_forms")
        annotations = Annotations(
            forms=forms["logic_form"]
            + (forms["dissolved_text_logic_form"] or undissolved)
            + forms["diagram_logic_form"],
            lines=_texts(data, "line_instances"),
            circles=_texts(data, "circle_instances"),
            positions=_positions(data.get("point_positions"), warnings),
            text=str(data.get("problem_text") or ""),
        )
        if not annotations.forms:
            _raise_for_misspelt_key(data)
        check_size(len(annotations.positions), len(annotations.forms) + len(annotations.lines))
        return problem_from_annotations(problem_id(data, default_id), annotations, warnings)
    except ProblemError as error:
        raise ProblemError(f"{prefix}{error}") from None


def problem_id(data: object, default: str) -> str:
    found = data.get("id") if isinstance(data, Mapping) else None
    return str(found) if isinstance(found, str | int | float) else default


def _raise_for_misspelt_key(data: Mapping[Any, Any]) -> None:
    known = [key + plural for key in (*_FORM_KEYS, "text_logic_form") for plural in ("s", "")]
    for key in map(str, data):
        if key not in known and (nearest := get_close_matches(key.lower(), known, 1, 0.8)):
            raise ProblemError(f"there is no key `{key}`; did you mean `{nearest[0]}`?")


def _texts(data: Mapping[str, Any], key: str) -> list[str]:
    items = data.get(key)
    if items is None:
        return []
    if not isinstance(items, list | tuple):
        raise ProblemError(f"`{key}` must be a list of strings, and is {_kind(items)}")
    for index, item in enumerate(items):
        if not isinstance(item, str | None):
            raise ProblemError(f"`{key}[{index}]` must be a string, and is {_kind(item)}")
    return list(dict.fromkeys(item.strip() for item in items if item and item.strip()))


def _positions(given: object, warnings: list[str]) -> dict[str, Position]:
    if not given:
        return {}
    if not isinstance(given, Mapping):
        raise ProblemError(f"`point_positions` must map names to [x, y], and is {_kind(given)}")
    positions = {}
    for name, at in given.items():
        pair = [_coordinate(value) for value in at] if isinstance(at, list | tuple) else []
        if len(pair) == 2 and all(abs(value) < FARTHEST for value in pair):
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


def _kind(value: object) -> str:
    kinds = {str: "a string", list: "a list", dict: "an object", bool: "true or false"}
    return "null" if value is None else kinds.get(type(value), "a number")
