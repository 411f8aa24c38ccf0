"""Sets a line of mathematics in Unicode or in LaTeX. Its names are only ever text."""

import re
from fractions import Fraction

from hgrdsl.runtime.ir.terms import Call, Term, call, head_of
from hgrdsl.runtime.ir.vocabulary import TRIGONOMETRIC
from hgrdsl.runtime.text.notation import ATOM, BINDS, WHERE, number_text

_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_SIGNS = {"-": "−", "<=": "≤", "!=": "≠", "~=": "≈", "*": "×"}
_COMMANDS_OF_SIGNS = {
    "∠": "angle", "△": "triangle", "⊙": "odot", "∥": "parallel", "⊥": "perp", "∼": "sim",
    "≅": "cong", "≈": "approx", "≤": "le", "≥": "ge", "×": "times", "·": "cdot", "√": "surd",
    "≠": "ne", "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "θ": "theta", "φ": "phi",
    "ω": "omega", "π": "pi",
}  # fmt: skip
_IN_MATH = {sign: f"\\{name} " for sign, name in _COMMANDS_OF_SIGNS.items()}
_IN_MATH["∡"] = r"\vec{\angle} "  # plain LaTeX has no measured angle
_IN_MATH |= {"°": r"^\circ ", "²": "^2", "³": "^3", "−": "-", "<": "<", ">": ">", "|": "|"}
_ESCAPES = {sign: f"${{}}{math}$" for sign, math in _IN_MATH.items()}
_ESCAPES |= {sign: f"\\{sign}" for sign in "#$%&_{}"}
_ESCAPES |= {
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "`": r"\`{}",
    "[": "{[}",
    "]": "{]}",
}
_WIDEST_GROUP = 52
"""In digits' widths. TeX breaks no line inside a group, and a step's line holds about 60."""
_LONGEST_WORD = 16
"""In characters. A longer word may overflow a heading, so it is given places to break."""
_BREAK = r"\penalty500{}"


def unicode_text(line: Term) -> str:
    return Typesetter().set(line)[0]


def latex(line: Term) -> str:
    """For running text: mathematics comes between dollar signs."""
    if isinstance(line, Call) and line.head == "and":
        return " and ".join(map(latex, line.args))
    is_sentence = isinstance(line, str) and " " in line
    return latex_text(str(line)) if is_sentence else f"${_Latex().set(line)[0]}$"


def latex_text(text: str) -> str:
    """Any text, as LaTeX that only prints it."""
    words = ([_ESCAPES.get(c) or _printable(c) for c in word] for word in re.split(r"(\s)", text))
    return "".join(map(_breakable, words))


def _breakable(characters: list[str]) -> str:
    """Joins a word's escaped characters, and lets a long word break after every few."""
    pieces, length, total = [""], 0, 0
    for character in characters:
        if length >= _LONGEST_WORD // 2:
            pieces, length = [*pieces, ""], 0
        pieces[-1] += character
        printed = len("[U+0000]") if "U+" in character else 1
        length, total = length + printed, total + printed
    return (_BREAK * (total > _LONGEST_WORD)).join(pieces)


def _is_wide(math: str) -> bool:
    """Whether it may be too wide for a line, by a generous estimate."""
    glyphs = re.sub(r"\\(left|right|mbox|frac)|[{}^ ]", "", math)
    glyphs = re.sub(r"\\(sin|cos|tan)|\\[a-z]+", lambda found: found[1] or "M", glyphs)
    return len(glyphs) + len(re.findall("[A-Zmw+=<-]", glyphs)) > _WIDEST_GROUP


def _printable(character: str) -> str:
    if character.isspace():
        return " "
    # Plain LaTeX stops at a character that it has no glyph for.
    known = character.isprintable() and (ord(character) < 0xA5 or 0xBF < ord(character) < 0x100)
    return character if known else f"{{[}}U+{ord(character):04X}{{]}}"


class Typesetter:
    """Sets Unicode. Each method gives a text, or a text with how tightly it binds."""

    def set(self, line: Term) -> tuple[str, int]:
        if isinstance(line, str):
            return self.name(line), ATOM
        if isinstance(line, Fraction):
            text, binds = number_text(line)
            return self.numeral(text.replace("-", self.sign("-"))), binds
        assert isinstance(line, Call)
        match line:
            case Call(head, (stated, *meanings)) if head == WHERE:
                listed = f" {self.sign('and')} ".join(self.set(part)[0] for part in meanings)
                return f"{self.set(stated)[0]}{self.sign(WHERE)} {listed}", 0
            case Call("pi"):
                return self.name("π"), ATOM
            case Call("°", (inner,)):
                return self.degrees(self.operand(inner, ATOM - (head_of(inner) != "^"))), ATOM - 1
            case Call("negative", (inner,)):
                return self.sign("-") + self.operand(inner, BINDS["*"]), BINDS["negative"]
            case Call("^", (base, exponent)):
                return self.power(self.operand(base, ATOM), exponent), BINDS["^"]
            case Call("/", (top, bottom)):
                return self.quotient(top, bottom)
            case Call("*", (left, right)) if _is_coefficient(left, right):
                gap = self.mark(" ") * (head_of(right) in TRIGONOMETRIC)
                texts = self.operand(left, BINDS["*"]), self.operand(right, BINDS["negative"])
                return gap.join(texts), BINDS["*"]
            case Call("*", (Call("/", (Fraction(), Fraction())) as share, str(letter))) if (
                len(letter) == 1
            ):
                return self.operand(share, BINDS["negative"]) + self.name(letter), BINDS["*"]
            case Call(head, (first, *rest)) if head in BINDS:
                tighter = (self._following(arg, BINDS[head] + 1) for arg in rest)
                return f" {self.sign(head)} ".join(
                    [self.operand(first, BINDS[head]), *tighter]
                ), BINDS[head]
        return self.function(line)

    def operand(self, line: Term, least: int) -> str:
        text, binds = self.set(line)
        return text if binds >= least else self.bracketed(text)

    def name(self, text: str) -> str:
        return text

    def numeral(self, text: str) -> str:
        return text

    def sign(self, operator: str) -> str:
        return _SIGNS.get(operator, operator)

    def bracketed(self, text: str) -> str:
        return f"({text})"

    def degrees(self, text: str) -> str:
        return f"{text}°"

    def power(self, base: str, exponent: Term) -> str:
        if isinstance(exponent, Fraction) and exponent.denominator == 1:
            return base + str(exponent).translate(_SUPERSCRIPTS)
        return f"{base}^{self.operand(exponent, ATOM)}"

    def quotient(self, top: Term, bottom: Term) -> tuple[str, int]:
        above, below = self.operand(top, BINDS["/"]), self.operand(bottom, BINDS["^"])
        return (" / " if " " in above + below else "/").join((above, below)), BINDS["/"]

    def root(self, radicand: Term) -> str:
        return f"√{self.operand(radicand, ATOM)}"

    def function(self, line: Call) -> tuple[str, int]:
        head, args = line
        if head == "sqrt":
            return self.root(args[0]), ATOM - 1
        if head == "abs":
            return self.set(args[0])[0].join([self.mark("|")] * 2), ATOM
        if head in TRIGONOMETRIC:
            argument = self.operand(args[0], ATOM - 1)
            return f"{self.word(head)}{self.mark(' ') * (argument[0] != '(')}{argument}", ATOM - 1
        inverse = head.removeprefix("a") in TRIGONOMETRIC
        name = self.power(self.word(head[1:]), Fraction(-1)) if inverse else self.name(head)
        return name + self.bracketed(self.mark(", ").join(self.set(arg)[0] for arg in args)), ATOM

    def word(self, function: str) -> str:
        return function

    def mark(self, text: str) -> str:
        """A space or a punctuation mark."""
        return text

    def _following(self, line: Term, least: int) -> str:
        text = self.operand(line, least)
        return (
            self.bracketed(text) if least > BINDS["+"] and text.startswith(self.sign("-")) else text
        )


class _Latex(Typesetter):
    """What is too wide for a line is written in a linear form, which TeX can break."""

    def name(self, text: str) -> str:
        def piece(found: re.Match[str]) -> str:
            return _IN_MATH.get(found[0]) or f"\\mbox{{{latex_text(found[0])}}}"

        def whole(text: str) -> str:
            return re.sub(r"[a-z]{3,} ?|[^A-Za-z0-9()']", piece, text)

        if not _is_wide(math := whole(text)):
            return math
        return _BREAK.join(map(whole, re.findall(".{1,4}", text, re.DOTALL)))

    def numeral(self, text: str) -> str:
        return _breakable(list(text)) if _is_wide(text) else text

    def sign(self, operator: str) -> str:
        words = {"and": r"\mbox{ and }", "or": r"\mbox{ or }", WHERE: r",\penalty0\mbox{ where }"}
        return words.get(operator) or _IN_MATH.get(super().sign(operator), operator).strip()

    def bracketed(self, text: str) -> str:
        return f"({_BREAK}{text}){_BREAK}" if _is_wide(text) else rf"\left({text}\right)"

    def degrees(self, text: str) -> str:
        return _grouped(text) + r"^\circ"

    def power(self, base: str, exponent: Term) -> str:
        raised = self.set(exponent)[0]
        if _is_wide(raised):
            return base + r"\mbox{\^{}}" + self.bracketed(raised)
        return f"{_grouped(base)}^{{{raised}}}"

    def quotient(self, top: Term, bottom: Term) -> tuple[str, int]:
        (above, top_binds), (below, bottom_binds) = self.set(top), self.set(bottom)
        if not (_is_wide(above) or _is_wide(below)):
            return rf"\frac{{{above}}}{{{below}}}", BINDS["negative"]
        above = above if top_binds >= BINDS["/"] else self.bracketed(above)
        below = below if bottom_binds >= BINDS["^"] else self.bracketed(below)
        return f"{above}/{_BREAK}{below}", BINDS["/"]

    def root(self, radicand: Term) -> str:
        text = self.set(radicand)[0]
        return rf"\surd{self.bracketed(text)}" if _is_wide(text) else rf"\sqrt{{{text}}}"

    def word(self, function: str) -> str:
        return f"\\{function}"


def _grouped(math: str) -> str:
    """Something to put a superscript on."""
    return f"{math}{{}}" if _is_wide(math) else f"{{{math}}}"


def _is_coefficient(left: Term, right: Term) -> bool:
    """Whether a product is written with no sign, as in 2x, 6√3 and 2(x + 1)."""
    if isinstance(right, Call) and right.head == "^":
        right = right.args[0]
    leads = isinstance(left, Fraction) and number_text(left)[1] > BINDS["/"]
    if head_of(right) == "sqrt" and isinstance(left, Call) and call("pi") in (left, *left.args[1:]):
        return left.head in ("pi", "*")
    if isinstance(right, str):
        return leads and len(right) == 1
    is_sum = head_of(right) in ("+", "-")
    return leads and (is_sum or head_of(right) in ("pi", "sqrt", *TRIGONOMETRIC))
