"""Parses a clause into calls. The text is only ever data: nothing evaluates it."""

from functools import cache, lru_cache

from lark import Lark, v_args

from hgrdsl.grammar import grammar_text
from hgrdsl.readers.formal.parser import FormError, TermBuilder, parse_with
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.ir.terms import Call, Term, call, head_of

_JUXTAPOSED = "juxtaposed"


@lru_cache(maxsize=4096)
def parse_clause(text: str) -> Term:
    """A run of capitals, such as `ABC`, comes back as one name."""
    return _as_products(parse_with(_parser(), text))


def _as_products(term: Term) -> Term:
    if not isinstance(term, Call):
        return term
    if term.head == "/" and head_of(term.args[1]) == _JUXTAPOSED:
        raise FormError("a divisor such as `2x` may end at the number: add * or parentheses")
    return Call("*" if term.head == _JUXTAPOSED else term.head, tuple(map(_as_products, term.args)))


@cache
@off_the_clock()
def _parser() -> Lark:
    return Lark(grammar_text("formalgeo"), parser="lalr", lexer="basic", transformer=_Builder())


@v_args(inline=True)
class _Builder(TermBuilder):
    def coefficient(self, number: Term, factor: Term) -> Term:
        return call(_JUXTAPOSED, number, factor)

    def group(self, inner: Term) -> Term:
        return _as_products(inner)
