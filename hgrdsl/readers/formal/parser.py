"""Parses a logic form into calls. The text is only ever data: nothing evaluates it."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from hgrdsl.compiler.source import LOOK_ALIKES
from hgrdsl.compiler.syntax.tree_builder import parse_number
from hgrdsl.grammar import grammar_text
from hgrdsl.runtime.deadline import off_the_clock
from hgrdsl.runtime.errors import HgrError
from hgrdsl.runtime.ir.terms import Call, Term, call
from hgrdsl.runtime.thresholds.limits import MOST_DIGITS

MOST_FORM_CHARACTERS = 2000
MOST_FORM_NESTING = 60
_LONGEST_QUOTE = 200
_LEAF = re.compile(r"(?<=[(, ])(?:[A-Z]|[0-9]{1,9}(?:\.[0-9]{1,9})?)(?=[,)])")
_PLAIN = re.compile(r"(?:[A-Z][A-Za-z]{2,}\(|(?<=[(,]) ?(?:[A-Z]|[a-z]|[0-9.]+)[,)]|[,)] ?)*")
_POWERS = {"²": "^2", "³": "^3"}


class FormError(HgrError):
    """A logic form cannot be used. The message says why."""


def quoted(text: str) -> str:
    return f"`{text}`" if len(text) <= _LONGEST_QUOTE else f"`{text[:_LONGEST_QUOTE]}…`"


def left_out(text: str, cause: FormError | str) -> str:
    """The warning for a form that is not used."""
    return f"left out {quoted(text)}: {cause}"


def parse_form(text: str) -> Term:
    # Most forms differ only in their points and numbers, and parsing each took a tenth of the time.
    leaves = _LEAF.findall(text)
    if not leaves or len(text) > MOST_FORM_CHARACTERS or not _PLAIN.fullmatch(text):
        return _parse(text)
    try:
        return _filled(_parse_outline(_LEAF.sub("P", text)), iter(leaves))
    except FormError:
        return _parse(text)


def _filled(outline: Term, leaves: Iterator[str]) -> Term:
    if isinstance(outline, Call):
        return Call(outline.head, tuple([_filled(arg, leaves) for arg in outline.args]))
    if type(outline) is not str or outline != "P":
        return outline
    return leaf if (leaf := next(leaves)).isalpha() else Fraction(leaf)


def _parse(text: str) -> Term:
    return parse_with(formal_parser(), text)


def parse_with(parser: Lark, text: str) -> Term:
    """Parses within the limits on length and depth. The parser must build terms as it goes."""
    if len(text) > MOST_FORM_CHARACTERS:
        raise FormError(f"it is longer than the limit of {MOST_FORM_CHARACTERS} characters")
    plain = re.sub("[²³]", lambda found: _POWERS[found[0]], text.translate(LOOK_ALIKES))
    try:
        term: Term = parser.parse(plain)  # type: ignore[assignment]
    except UnexpectedInput as error:
        ended = getattr(error, "token", None) == ""
        rest = plain[error.pos_in_stream :][:12]
        raise FormError("it breaks off" if ended else f"it is garbled at `{rest}`") from None
    level = [term]
    for _ in range(MOST_FORM_NESTING):
        level = [arg for part in level if isinstance(part, Call) for arg in part.args]
        if not level:
            return term
    raise FormError(f"it nests deeper than the limit of {MOST_FORM_NESTING}")


_parse_outline = lru_cache(maxsize=1024)(_parse)


@cache
@off_the_clock()
def formal_parser() -> Lark:
    return Lark(grammar_text("formal"), parser="lalr", lexer="basic", transformer=TermBuilder())


@v_args(inline=True)
class TermBuilder(Transformer[Token, Term]):
    def call(self, head: Token, *args: Term) -> Term:
        return Call(str(head), args)

    def name(self, token: Token) -> Term:
        return token.removeprefix("\\")

    def labelled_angle(self, token: Token) -> Term:
        label = re.sub(r"\\?angle|∠", "", token, count=1).strip()
        number = parse_number(label) if label.isdecimal() else None
        return call("Angle", label if number is None else number)

    def number(self, token: Token) -> Term:
        value = parse_number(token)
        if value is None:
            raise FormError(f"a number has more than the limit of {MOST_DIGITS} digits")
        return value

    def pi(self, _: Token) -> Term:
        return call("pi")

    def add(self, left: Term, right: Term) -> Term:
        return call("+", left, right)

    def subtract(self, left: Term, right: Term) -> Term:
        return call("-", left, right)

    def multiply(self, left: Term, right: Term) -> Term:
        return call("*", left, right)

    def divide(self, left: Term, right: Term) -> Term:
        return call("/", left, right)

    fraction = divide

    def juxtapose(self, left: Term, right: Term) -> Term:
        match left, right:
            case Fraction(denominator=1), Call("/", (Fraction(), Fraction())):
                raise FormError("a number before a fraction may be a sum or a product: add + or *")
        return call("*", left, right)

    def raise_to(self, base: Term, exponent: Term) -> Term:
        return call("^", base, exponent)

    def negative(self, operand: Term) -> Term:
        return call("negative", operand)

    def sqrt(self, operand: Term) -> Term:
        return call("sqrt", operand)
