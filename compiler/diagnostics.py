"""Errors and warnings: gathered over a whole run, and formatted in one place."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from hgrdsl.compiler.source import Span
from hgrdsl.runtime.errors import HgrError

_WIDEST_EXCERPT = 160


@dataclass(frozen=True)
class Diagnostic:
    """An error or a warning, at a place in a source. Lines and columns count from 1."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    at: Span
    hint: str | None = None

    @property
    def file(self) -> str:
        return self.at.source.name

    @property
    def line(self) -> int:
        return self.at.line

    @property
    def column(self) -> int:
        return self.at.column

    def text(self) -> str:
        return f"{self.message}; {self.hint}" if self.hint else self.message

    def headline(self) -> str:
        return f"{self.at}: {self.severity}[{self.code}]: {self.message}"

    def __str__(self) -> str:
        start = max(0, self.at.column - _WIDEST_EXCERPT // 2) * (self.at.column > _WIDEST_EXCERPT)
        line = self.at.source.line(self.at.line).replace("\t", " ")[start : start + _WIDEST_EXCERPT]
        line = "".join(character if character.isprintable() else " " for character in line)
        indent = self.at.column - 1 - start
        carets = "^" * max(1, min(self.at.length, len(line) - indent))
        lines = [self.headline(), f"{self.at.line:5} | {line}", f"      | {' ' * indent}{carets}"]
        return "\n".join(lines + [f"      = {self.hint}"] * bool(self.hint))

    def to_dict(self) -> dict[str, str | int]:
        return {
            "file": self.file,
            "line": self.line,
            "column": self.column,
            "severity": self.severity,
            "code": self.code,
            "message": self.text(),
        }


class TheoremError(HgrError):
    """Theorems did not compile. `diagnostics` holds every error."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Report:
    def __init__(self) -> None:
        self.error_count = 0
        self._diagnostics: list[Diagnostic] = []

    def error(self, code: str, message: str, at: Span, hint: str | None = None) -> None:
        self.error_count += 1
        self._diagnostics.append(Diagnostic("error", code, message, at, hint))

    def warn(self, code: str, message: str, at: Span, hint: str | None = None) -> None:
        self._diagnostics.append(Diagnostic("warning", code, message, at, hint))

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for found in diagnostics:
            add = self.error if found.severity == "error" else self.warn
            add(found.code, found.message, found.at, found.hint)

    def diagnostics(self) -> list[Diagnostic]:
        unique = dict.fromkeys(self._diagnostics)
        return sorted(unique, key=lambda d: (d.at.source.name, d.at.line, d.at.column))

    def errors(self) -> list[Diagnostic]:
        return [found for found in self.diagnostics() if found.severity == "error"]


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    by_lower_case = {candidate.lower(): candidate for candidate in candidates}
    near = get_close_matches(name.lower(), by_lower_case, n=3)
    # A short word that starts otherwise is another word, as `min` is to `sin`.
    matches = (word for word in near if len(name) > 4 or word[0] == name[0].lower())
    return next((by_lower_case[word] for word in matches), None)


def did_you_mean(name: str, candidates: Iterable[str]) -> str | None:
    match = nearest(name, candidates)
    return match and f"did you mean `{match}`?"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def one_of(options: Iterable[str], conjunction: str = "or") -> str:
    *others, last = options
    return f"{', '.join(others)} {conjunction} {last}" if others else last
