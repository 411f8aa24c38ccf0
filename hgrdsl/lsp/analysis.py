"""What an editor asks about one file, answered without any protocol. Places count from 1."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from hgrdsl.compiler.checked import Library
from hgrdsl.compiler.diagnostics import Diagnostic, Report
from hgrdsl.compiler.loading import load_library, with_bundled
from hgrdsl.compiler.semantics.definitions import DefinitionTable
from hgrdsl.compiler.semantics.problems import check_problem
from hgrdsl.compiler.source import Source, Span, read_source
from hgrdsl.compiler.syntax.parser import parse_problem
from hgrdsl.compiler.verification.checks import (
    judge_all,
    run_examples,
    verdict_on,
    verdict_text,
    written_in,
)
from hgrdsl.lsp.glossary import KEYWORDS, help_on
from hgrdsl.runtime.errors import UnreadableFileError
from hgrdsl.runtime.primitives.registry import BUILT_IN, VISUAL_TESTS, signatures_of

# Text is scanned rather than parsed here, because while someone types it seldom parses.
_TOKEN = re.compile(
    r'#.*|"(?:\\.|[^"\\\n])*"|(?P<word>in terms of\b|[^\W\d]\w*\'*)(?P<call>\s*\()?'
)
_DEFINITION = re.compile(r"^[ \t]*define\s+(\w+)\s*(\([^)]*\))", re.MULTILINE)


@dataclass(frozen=True)
class Completion:
    label: str
    kind: str
    """`keyword`, `function` or `variable`."""
    detail: str


class Analysis:
    def __init__(self, path: Path, text: str, open_texts: Mapping[Path, str]) -> None:
        """The pool is the bundled library and the `.hgm` files beside this one."""
        self.source = Source(str(path), text)
        self.is_library = path.suffix.lower() != ".hgp"
        neighbours = []
        for other in sorted({*path.parent.glob("*.hgm"), *open_texts} - {path}):
            if other.parent == path.parent and other.suffix == ".hgm":
                with suppress(UnreadableFileError):
                    is_open = other in open_texts
                    neighbours.append(
                        Source(str(other), open_texts[other]) if is_open else read_source(other)
                    )
        self._sources = with_bundled(neighbours + [self.source] * self.is_library)
        self._report = Report()

    @cached_property
    def library(self) -> Library:
        return load_library(self._sources, self._report, store=False)

    def diagnostics(self, thorough: bool) -> list[Diagnostic]:
        """The compiler's. If `thorough`, also the verdicts' and the examples'."""
        report = self._report
        if not self.is_library:
            definitions = DefinitionTable({}, {}, self.library, report).scope(bundled=False)
            check_problem("", parse_problem(self.source, report), definitions, report)
        elif (theorems := written_in(self.library, [self.source])) and thorough:
            judge_all(theorems, self.library, report)
            run_examples(theorems, self.library, self._sources, report, store=False)
        return [found for found in report.diagnostics() if found.at.source.name == self.source.name]

    def completions(self, line: int, column: int) -> list[Completion]:
        words = self._declaration_around(line)
        before = [text for text, at, _ in words if (at.line, at.column) < (line, column)]
        block = next(
            (
                t
                for t in reversed(before)
                if t in ("pattern", "constraints", "visual", "expansion", "equations", "given")
            ),
            None,
        )
        found = [Completion(word, "keyword", text) for word, text in KEYWORDS.items()]
        found += (
            Completion(word, "function", f"{_signatures(word)}: {help_on(word)}")
            for word in BUILT_IN
            if word not in VISUAL_TESTS or block in ("visual", "given", None)
        )
        found += (
            Completion(n, "function", n + parameters)
            for n, (_, parameters) in self._definitions.items()
        )
        names = (
            t
            for t, at, is_call in words[2:]
            if not is_call and t not in KEYWORDS and not _covers(at, line, column)
        )
        return found + [
            Completion(name, "variable", "")
            for name in dict.fromkeys(names)
            if name not in ("may", "be", "in")
        ]

    def hover(self, line: int, column: int) -> str | None:
        """Markdown."""
        word, is_call = self._word_at(line, column)
        if is_call and word in self._definitions:
            at = self._definitions[word][0]
            lines = at.source.text.split("\n")[at.line - 1 :]
            return _quoted(lines[: _length_of_definition(lines)])
        if is_call and word in BUILT_IN:
            return f"`{_signatures(word)}`\n\n{help_on(word)}"
        if let := self._let_of(word, line):
            rest = "\n".join(self.source.text.split("\n")[let.line - 1 :])[let.column - 1 :]
            lines = f"let {re.split('[;}]', rest)[0]}".split("\n")
            return _quoted(lines[: _length_of_item(lines)])
        if word in KEYWORDS:
            return KEYWORDS[word]
        words = self._declaration_around(line)
        theorem = (
            self.library.theorems.get(words[1][0]) if len(words) > 1 and self.is_library else None
        )
        if theorem and word == theorem.name:
            [compiled] = (t for t in self.library.pool if t.name == word)
            kind = "proving" if compiled.proving else "property"
            order = len(compiled.symmetries)
            about = f"A {kind} theorem of cost {theorem.cost}. Its symmetry group has order {order}"
            verdict = verdict_on(theorem, self.library.pool.definitions)
            return f"{about}.\n\n{verdict_text(theorem, verdict)}"
        return (
            f"`{word}`: {theorem.sorts[word].value}" if theorem and word in theorem.sorts else None
        )

    def definition(self, line: int, column: int) -> Span | None:
        word, is_call = self._word_at(line, column)
        if is_call:
            return self._definitions[word][0] if word in self._definitions else None
        words = self._declaration_around(line)
        # An example has names of its own, and a theorem's are declared in its pattern.
        starts = [
            i
            for i, (t, at, _) in enumerate(words)
            if t == "pattern" or (t.endswith("example") and at.line <= line)
        ]
        uses = (
            at for text, at, call in words[max(starts, default=0) :] if text == word and not call
        )
        return None if word in KEYWORDS else next(uses, None)

    def _let_of(self, name: str, line: int) -> Span | None:
        """Where the last `let` up to a line has this name."""
        found = [
            at
            for (before, _, _), (text, at, _) in pairwise(self._declaration_around(line))
            if (before, text) == ("let", name) and at.line <= line
        ]
        return found[-1] if found else None

    @cached_property
    def _definitions(self) -> dict[str, tuple[Span, str]]:
        """Where each is, and its parameters. A user's comes later, and so shadows."""
        return {
            found[1]: (_span(source, found.start(1), found.end(1)), found[2])
            for source in self._sources
            for found in _DEFINITION.finditer(source.text)
        }

    @cached_property
    def _words(self) -> list[tuple[str, Span, bool]]:
        found = (token for token in _TOKEN.finditer(self.source.text) if token["word"])
        return [(t["word"], _span(self.source, *t.span("word")), bool(t["call"])) for t in found]

    def _word_at(self, line: int, column: int) -> tuple[str, bool]:
        return next(
            ((t, call) for t, at, call in self._words if _covers(at, line, column)), ("", False)
        )

    def _declaration_around(self, line: int) -> list[tuple[str, Span, bool]]:
        starts = [i for i, (text, _, _) in enumerate(self._words) if text in ("theorem", "define")]
        first = max((i for i in starts if self._words[i][1].line <= line), default=0)
        return self._words[first : min((i for i in starts if i > first), default=None)]


def _length_of_definition(lines: list[str]) -> int:
    if re.search(r"\)\s*=", lines[0].partition("{")[0].partition('"')[0]):
        return _length_of_item(lines)
    return next((i for i, text in enumerate(lines, 1) if _code(text).endswith("}")), 1)


def _length_of_item(lines: list[str]) -> int:
    """A line goes on inside parentheses, and after an operator."""
    depth = 0
    for count, code in enumerate(map(_code, lines), 1):
        depth += code.count("(") - code.count(")")
        if depth <= 0 and not code.endswith((*"=+-*/,",)):
            return count
    return 1


def _code(line: str) -> str:
    return line.split("#")[0].rstrip()


def _quoted(lines: list[str]) -> str:
    return "````hgm\n" + "\n".join(lines).rstrip().replace("````", "") + "\n````"


def _signatures(word: str) -> str:
    return " | ".join(f"{word}({signature})" for signature in signatures_of(word))


def _span(source: Source, start: int, end: int) -> Span:
    line_start = source.text.rfind("\n", 0, start) + 1
    return Span(source, source.text.count("\n", 0, start) + 1, start - line_start + 1, end - start)


def _covers(at: Span, line: int, column: int) -> bool:
    return at.line == line and at.column <= column <= at.column + at.length
