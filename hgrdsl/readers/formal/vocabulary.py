"""Looks up the words of the formal language, in any letter case."""

from collections.abc import Callable
from difflib import get_close_matches

from hgrdsl.readers.formal.parser import FormError
from hgrdsl.readers.formal.predicates import PREDICATES
from hgrdsl.readers.formal.values import VALUE_HEADS
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.vocabulary import OPERATORS

_WORDS = {head.lower(): head for head in (*PREDICATES, *VALUE_HEADS, "Find", "Prove", "pi")}


def with_known_heads(
    term: Term,
    text: str,
    warnings: list[str],
    is_misspelling: Callable[[str, str], bool] = lambda written, word: False,
) -> Term:
    """Raises `FormError` at an unknown word, unless it is a misspelling of the one near it."""
    if not isinstance(term, Call):
        return term
    head = term.head
    if head not in OPERATORS and _WORDS.get(head.lower()) != head:
        head = _WORDS.get(head.lower()) or _nearest(head, is_misspelling)
        warnings.append(f"in `{text}`, read `{term.head}` as `{head}`")
    args = (with_known_heads(arg, text, warnings, is_misspelling) for arg in term.args)
    return Call(head, tuple(args))


def _nearest(written: str, is_misspelling: Callable[[str, str], bool]) -> str:
    near = [_WORDS[word] for word in get_close_matches(written.lower(), _WORDS, n=2, cutoff=0.82)]
    if len(near) == 1 and is_misspelling(written, near[0]):
        return near[0]
    hint = f"; did you mean `{near[0]}`?" if near else ""
    raise FormError(f"`{written}` is not in the vocabulary{hint}")
