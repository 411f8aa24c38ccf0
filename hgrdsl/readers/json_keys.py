"""Takes values out of a JSON problem, by the keys of the field's data sets."""

from collections.abc import Mapping
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

from hgrdsl.runtime.errors import ProblemError

TEXT_KEYS = tuple(f"{kind}text_logic_form{s}" for kind in ("", "dissolved_") for s in ("", "s"))
ASSUMED_KEY = "assumed_logic_form"
DIAGRAM_KEYS = (
    ASSUMED_KEY,
    "diagram_logic_form",
    "diagram_logic_forms",
    "line_instances",
    "circle_instances",
    "point_positions",
)
CLAUSE_KEYS = ("construction_cdl", "text_cdl", "image_cdl")
GOAL_KEY = "goal_cdl"
FORMALGEO_KEYS = (*CLAUSE_KEYS, GOAL_KEY)
_FORM_KEYS = ("logic_form", "dissolved_text_logic_form", "text_logic_form", "diagram_logic_form")


def forms_under(data: Mapping[str, Any], key: str) -> list[str]:
    return texts_under(data, key) + texts_under(data, f"{key}s")


def logic_forms(data: Mapping[str, Any]) -> list[str]:
    general, dissolved, undissolved, drawn = (forms_under(data, key) for key in _FORM_KEYS)
    forms = general + (dissolved or undissolved) + drawn
    if not forms:
        _raise_for_misspelt_key(data)
    return forms


def image_of(data: Mapping[str, Any]) -> Path | bytes | None:
    image = data.get("image")
    if isinstance(image, str | PathLike):
        return Path(image) if image else None
    return image if isinstance(image, bytes) else None


def _raise_for_misspelt_key(data: Mapping[Any, Any]) -> None:
    known = [key + plural for key in _FORM_KEYS for plural in ("s", "")]
    known += ["problem_text", "image", "hgp", "constructions", *FORMALGEO_KEYS]
    for key in map(str, data):
        if key not in known and (nearest := get_close_matches(key.lower(), known, 1, 0.8)):
            raise ProblemError(f"there is no key `{key}`; did you mean `{nearest[0]}`?")


def texts_under(data: Mapping[str, Any], key: str) -> list[str]:
    items = data.get(key)
    if items is None:
        return []
    if not isinstance(items, list | tuple):
        raise ProblemError(f"`{key}` must be a list of strings, and is {kind_of(items)}")
    for index, item in enumerate(items):
        if not isinstance(item, str | None):
            raise ProblemError(f"`{key}[{index}]` must be a string, and is {kind_of(item)}")
    return list(dict.fromkeys(item.strip() for item in items if item and item.strip()))


def text_under(data: Mapping[str, Any], key: str) -> str:
    text = data.get(key)
    if not isinstance(text, str | None):
        raise ProblemError(f"`{key}` must be a string, and is {kind_of(text)}")
    return text or ""


def has_forms(data: Mapping[str, Any]) -> bool:
    return any(forms_under(data, key) for key in _FORM_KEYS)


def kind_of(value: object) -> str:
    kinds = {str: "a string", list: "a list", dict: "an object", bool: "true or false"}
    return "null" if value is None else kinds.get(type(value), "a number")
