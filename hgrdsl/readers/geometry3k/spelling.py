"""Repairs the text of one form: a misspelt word, or prose after the statement."""

import re

from hgrdsl.readers.formal.parser import parse_form, quoted
from hgrdsl.readers.formal.vocabulary import with_known_heads
from hgrdsl.runtime.ir.terms import Term


def parse_leniently(text: str, warnings: list[str]) -> Term:
    statement, trailing = _split_trailing(text)
    form = with_known_heads(parse_form(statement), text, warnings, _is_misspelling)
    if trailing:
        warnings.append(f"in {quoted(text)}, passed over the trailing words")
    return form


def _is_misspelling(written: str, word: str) -> bool:
    return abs(len(word) - len(written)) <= 1 and word[:2].lower() == written[:2].lower()


def _split_trailing(text: str) -> tuple[str, str]:
    """Separates a whole statement from prose after it, as in `Tangent(...) at Point(E)`."""
    depth = 0
    for index, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if character == ")" and not depth:
            rest = text[index + 1 :].strip()
            return (text[: index + 1], rest) if re.match(r"(at|and)\b|[.,;]$", rest) else (text, "")
    return text, ""
