"""Reads source files, and describes places in them."""

import codecs
import io
import re
from dataclasses import dataclass, field
from pathlib import Path

from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.errors import UnreadableFileError

MOST_BYTES = 4 * 2**20
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32"),
)
LOOK_ALIKES = str.maketrans("−–×·⋅÷′’\u200b\ufeff", "--***/''  ")
"""What word processors put in place of plain signs. Each is one character, so columns hold."""


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    text: str = field(repr=False)
    bundled: bool = False

    def line(self, number: int) -> str:
        lines = self.text.split("\n")
        return lines[number - 1] if number <= len(lines) else ""


@dataclass(frozen=True)
class Span:
    source: Source
    line: int
    column: int
    length: int = 1

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    data = _read_start(path, most + 1)
    if len(data) > most:
        raise UnreadableFileError(f"{path}: larger than the limit of {most // 2**20} MiB")
    return data


def read_text(path: Path, most: int = MOST_BYTES) -> str:
    data = read_bytes(path, most)
    try:
        return io.TextIOWrapper(io.BytesIO(data), _encoding(data, path)).read()
    except UnicodeError:
        raise UnreadableFileError(f"{path}: not a text file") from None


def open_text(path: Path) -> io.TextIOWrapper:
    """Opens a file of any size, to stream it. Bytes that cannot be decoded become U+FFFD."""
    encoding = _encoding(_read_start(path, MOST_BYTES), path)
    # Only the start was examined, and what follows an ASCII start may need more than ASCII.
    return path.open(encoding=encoding.replace("ascii", "utf-8"), errors="replace")


def encode_like(text: str, path: Path) -> bytes:
    """The text in the encoding, byte order and line endings of the file that it will replace."""
    original = read_bytes(path)
    encoding = _encoding(original, path)
    if ending := re.search("\r\n?", original.decode(encoding)):
        text = text.replace("\n", ending[0])
    if original.startswith(codecs.BOM_UTF16_BE):
        return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
    return text.encode(encoding)


def read_source(path: Path) -> Source:
    return Source(str(path), read_text(path))


def _read_start(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except (OSError, ValueError) as error:
        raise UnreadableFileError(f"{path}: {getattr(error, 'strerror', error)}") from None


def _encoding(data: bytes, path: Path) -> str:
    with off_the_clock():  # the first call loads chardet's models
        from chardet import detect

        found = detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise UnreadableFileError(f"{path}: not a text file")
    return found["encoding"]
