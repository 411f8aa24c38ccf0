"""Sets a theorem's own comparisons in MathML, which browsers show with no script or font."""

from collections.abc import Mapping

from hgrdsl.reports.escaping import escape
from hgrdsl.reports.typesetting import Typesetter
from hgrdsl.runtime.ir.terms import Call, Loop, Named, Run, Term, call, head_of, named
from hgrdsl.runtime.ir.vocabulary import COMPARISONS
from hgrdsl.runtime.primitives.registry import MEASURES
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.text.notation import BINDS, WHERE, figure_name, source_text, textbook

_SUM = "∑"


def statement_html(statement: Term, sorts: Mapping[str, Sort]) -> str:
    """Comparisons come as mathematics, with their source text as a tooltip. The rest is code."""
    if isinstance(statement, Loop):
        return f"{statement_html(statement.body, sorts)} for {escape(_runs(statement.runs))}"
    assert isinstance(statement, Call)
    if statement.head in ("and", "or", "not"):
        parts = [
            f"({html})" if head_of(arg) in ("and", "or") else html
            for arg in statement.args
            for html in [statement_html(arg, sorts)]
        ]
        return f"not {parts[0]}" if statement.head == "not" else f" {statement.head} ".join(parts)
    source = escape(source_text(statement))
    if statement.head not in COMPARISONS:
        return f"<code>{source}</code>"
    line = textbook(_general(statement, sorts))
    lines = line.args if isinstance(line, Call) and line.head == WHERE else (line,)
    stated, *meanings = (f'<math displaystyle="true">{_MathML().set(x)[0]}</math>' for x in lines)
    where = f"<br>where {' and '.join(meanings)}" * bool(meanings)
    return f'<span class="formula" title="{source}">{stated}{where}</span>'


def _runs(runs: tuple[Run, ...]) -> str:
    return "; ".join(f"{', '.join(run.corners)} in {figure_name(run.polygon)}" for run in runs)


def _general(term: Term, sorts: Mapping[str, Sort]) -> Term:
    """Notation expects a polygon's corners, which one of any size does not have."""
    match term:
        case Named():
            return named(term.name, _general(Call(*term), sorts))
        case Call(head, (str(name),)) if head in MEASURES and sorts.get(name) is Sort.POLYGON:
            return call(head, call("polygon", name))
        case Call("sides", (polygon,)):
            return f"sides({figure_name(polygon)})"
        case Call("sum", (Loop(body, runs),)):
            return call(_SUM, _runs(runs), _general(body, sorts))
        case Call(head, args):
            return Call(head, tuple(_general(arg, sorts) for arg in args))
    return term


class _MathML(Typesetter):
    def name(self, text: str) -> str:
        return f"<mi>{escape(text)}</mi>"

    def word(self, function: str) -> str:
        return self.name(function)

    def numeral(self, text: str) -> str:
        digits = text.removeprefix(minus := self.sign("-"))
        return f"{minus * (digits != text)}<mn>{digits}</mn>"

    def sign(self, operator: str) -> str:
        return f"<mo>{escape('·' if operator == '*' else super().sign(operator))}</mo>"

    def bracketed(self, text: str) -> str:
        return f"<mrow><mo>(</mo>{text}<mo>)</mo></mrow>"

    def degrees(self, text: str) -> str:
        return f"{text}<mi>°</mi>"

    def power(self, base: str, exponent: Term) -> str:
        return f"<msup><mrow>{base}</mrow><mrow>{self.set(exponent)[0]}</mrow></msup>"

    def quotient(self, top: Term, bottom: Term) -> tuple[str, int]:
        halves = "".join(f"<mrow>{self.set(half)[0]}</mrow>" for half in (top, bottom))
        return f"<mfrac>{halves}</mfrac>", BINDS["negative"]

    def root(self, radicand: Term) -> str:
        return f"<msqrt>{self.set(radicand)[0]}</msqrt>"

    def function(self, line: Call) -> tuple[str, int]:
        if line.head == _SUM:
            runs = f"<mtext>{escape(str(line.args[0]))}</mtext>"
            body = self.operand(line.args[1], BINDS["*"])
            return f"<munder><mo>{_SUM}</mo>{runs}</munder>{body}", BINDS["+"]
        return super().function(line)

    def mark(self, text: str) -> str:
        return '<mspace width="0.17em"></mspace>' if text == " " else f"<mo>{text.strip()}</mo>"
