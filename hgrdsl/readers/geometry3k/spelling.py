"""Repairs the text of one form: a misspelt word, or what is left after the statement."""

import re

from hgrdsl.readers.formal.parser import parse_form, quoted
from hgrdsl.readers.formal.vocabulary import with_known_heads
from hgrdsl.runtime.ir.terms import Term

_HARMLESS_REST = re.compile(r"""(at|and)\b|[)\]} ]*[.,;:'"`]*$|[^\d²³(]$""")
"""Anything longer may be an argument or an operand that an early bracket has cut off."""


def parse_leniently(text: str, warnings: list[str]) -> Term:
    statement, trailing = _split_trailing(text)
    form = with_known_heads(parse_form(statement), text, warnings, _is_misspelling)
    if trailing:
        what = "words" if " " in trailing else f"`{trailing}`"
        warnings.append(f"in {quoted(text)}, passed over the trailing {what}")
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
            return (text[: index + 1], rest) if _HARMLESS_REST.match(rest) else (text, "")
    return text, ""
