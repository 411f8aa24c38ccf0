"""Keeps what each stage of training makes, so that an interrupted run does not make it again."""

import base64
import json
from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np

from hgrdsl.compiler.atomic_write import write_file
from hgrdsl.readers.image.shapes import Circle, Curve, Kind, Segment, Symbol
from hgrdsl.runtime.errors import UnreadableFileError
from hgrdsl.vision.training.example import Example, Writing
from hgrdsl.vision.training.scenes import Scene

T = TypeVar("T")
_TYPES: dict[str, Callable[..., Any]] = {
    kind.__name__: kind
    for kind in (Circle, Curve, Example, Kind, Scene, Segment, Symbol, Writing, complex)
}


def kept(path: Path, make: Callable[[], Iterable[T]]) -> list[T]:
    if not path.exists():
        if not (lines := [f"{json.dumps(_plain(item))}\n" for item in make()]):
            raise UnreadableFileError(f"{path}: the data sets gave nothing to put in it")
        write_file(path, "".join(lines).encode())
    return [json.loads(line, object_hook=_restored) for line in path.read_bytes().splitlines()]


def _plain(value: Any) -> Any:
    name = type(value).__name__
    if isinstance(value, np.ndarray):
        form = (".png", []) if value.ndim == 2 else (".webp", [cv2.IMWRITE_WEBP_QUALITY, 95])
        return {"image": base64.b64encode(cv2.imencode(form[0], value, form[1])[1].data).decode()}
    if isinstance(value, complex):
        return {"complex": [round(value.real, 4), round(value.imag, 4)]}
    if isinstance(value, Kind):
        return {name: [value.value]}
    if is_dataclass(value):
        return {name: [_plain(getattr(value, field.name)) for field in fields(value)]}
    if isinstance(value, list | tuple):
        parts = [*map(_plain, value)]
        return {name: parts} if name in _TYPES else parts
    return value


def _restored(record: dict[str, Any]) -> Any:
    [(name, parts)] = record.items()
    if name == "image":
        return cv2.imdecode(np.frombuffer(base64.b64decode(parts), np.uint8), cv2.IMREAD_UNCHANGED)
    return _TYPES[name](*parts)
