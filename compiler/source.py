"""Reads text files as people save them, and points at places in them."""

import codecs
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from hgrdsl.runtime.errors import UnreadableFileError

MOST_BYTES = 4 * 2**20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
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


def encoding_of(start: bytes) -> str:
    """The encoding of a file that begins with these bytes."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if len(start) > 1 and start[:2].count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8-sig"


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise UnreadableFileError(f"{path}: {getattr(error, 'strerror', error)}") from None
    if len(data) > most:
        raise UnreadableFileError(f"{path}: larger than the limit of {most // 2**20} MiB")
    return data


def read_text(path: Path, most: int = MOST_BYTES) -> str:
    data = read_bytes(path, most)
    if (encoding := _encoding_of_whole(data)) is None:
        raise UnreadableFileError(f"{path}: not a text file")
    return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")


def encode_like(text: str, original: bytes) -> bytes:
    """The text in the encoding and line endings of the file that it replaces."""
    encoding = _encoding_of_whole(original) or "utf-8"
    if "\r\n" in original.decode(encoding):
        text = text.replace("\n", "\r\n")
    unmarked = encoding == "utf-8-sig" and not original.startswith(codecs.BOM_UTF8)
    return text.encode("utf-8" if unmarked else encoding)


def _encoding_of_whole(data: bytes) -> str | None:
    for encoding in (encoding_of(data), "cp1252"):
        with suppress(UnicodeDecodeError):
            if "\0" not in data.decode(encoding):
                return encoding
    return None


def read_source(path: Path, bundled: bool = False) -> Source:
    return Source(str(path), read_text(path), bundled)
