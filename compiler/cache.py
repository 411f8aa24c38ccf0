"""Keeps results on disk, keyed on their inputs and on the code that made them.

An entry that is missing, damaged or cannot be written is computed again.
"""

import json
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

import hgrdsl.compiler
import hgrdsl.grammar
import hgrdsl.runtime
from hgrdsl.compiler.atomic_write import write_file
from hgrdsl.compiler.checked import CheckedDefinition, CheckedTheorem, Example, Library
from hgrdsl.compiler.diagnostics import Diagnostic
from hgrdsl.compiler.source import Source, Span
from hgrdsl.runtime.errors import UnreadableFileError
from hgrdsl.runtime.ir.serialization import Codec

T = TypeVar("T")

_CLASSES = (CheckedDefinition, CheckedTheorem, Example, Library, Diagnostic, Span)
_MOST_ENTRIES = 2000


def cached(
    inputs: Iterable[str],
    compute: Callable[[], T],
    sources: Sequence[Source] = (),
    store: bool = True,
    classes: Sequence[type] = (),
) -> T:
    """`sources` are those that the result points into. Their texts count among the inputs.

    `classes` are those in the result, beyond a library's own.
    """
    path = _path_of(inputs, sources)
    codec = Codec([*_CLASSES, *classes], sources)
    with suppress(OSError):
        checksum, _, body = path.read_bytes().partition(b"\n")
        if checksum.decode(errors="replace") == _digest(path.name.encode() + body):
            value: T = codec.decode(json.loads(body))
            return value
    value = compute()
    if store:
        body = json.dumps(codec.encode(value), separators=(",", ":")).encode()
        with suppress(OSError, UnreadableFileError):
            write_file(path, _digest(path.name.encode() + body).encode() + b"\n" + body)
            _evict_old_entries(path)
    return value


def is_cached(inputs: Iterable[str]) -> bool:
    return os.access(_path_of(inputs, ()), os.R_OK)


def _path_of(inputs: Iterable[str], sources: Sequence[Source]) -> Path:
    texts = [_code_digest(), *inputs, *(f"{source.bundled} {source.text}" for source in sources)]
    return _folder() / f"{_digest(json.dumps(texts).encode())}.json"


def _folder() -> Path:
    return Path(os.environ.get("HGRDSL_CACHE") or user_cache_path("hgrdsl", appauthor=False))


def _evict_old_entries(newest: Path) -> None:
    entries = list(newest.parent.glob("?" * len(newest.stem) + ".json"))
    if len(entries) > _MOST_ENTRIES:
        for old in sorted(entries, key=lambda entry: entry.stat().st_mtime)[: _MOST_ENTRIES // 2]:
            old.unlink()


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


@cache
def _code_digest() -> str:
    folders = (
        Path(str(package.__file__)).parent
        for package in (hgrdsl.compiler, hgrdsl.grammar, hgrdsl.runtime)
    )
    files = (
        file
        for folder in folders
        for file in sorted(folder.rglob("*"))
        if file.suffix in (".py", ".lark")
    )
    return _digest(b"".join(file.read_bytes() for file in files))
