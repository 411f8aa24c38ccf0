"""Lays source text out in one style. It keeps comments, and the author's choice of line breaks."""

from lark import Token

from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.source import LOOK_ALIKES, Source
from hgrdsl.compiler.syntax.parser import CONTINUING, hgm_parser, parse_library, parse_problem

_INDENT = "  "
_ALIGNED = ("PATTERN", "CONSTRAINTS", "VISUAL", "EXPANSION", "EQUATIONS", "RELATION")
_ALIGNED_WIDTH = len("constraints")
_ENDS_AN_OPERAND = ("NAME", "NUMBER", "RPAR", "SUFFIX")
_NEWLINE = Token("_BREAK", "\n")


def format_source(source: Source, report: Report) -> str | None:
    """The formatted text, or `None` after reporting syntax errors."""
    errors, is_library = report.error_count, not source.name.lower().endswith(".hgp")
    (parse_library if is_library else parse_problem)(source, report)
    return _formatted(source.text, is_library) if report.error_count == errors else None


def _formatted(text: str, is_library: bool) -> str:
    output: list[str] = []
    depth = parentheses = 0
    continued = gap = False
    for line in _lines(_with_tidy_braces(_tokens(text))):
        if not line:
            gap = True
            continue
        code = [token for token in line if token.type != "COMMENT"]
        closes = line[0].type == "RBRACE"
        if gap and output and not closes and not _opens(output[-1]):
            output.append("")
        hanging = (continued or parentheses) and not (parentheses == 1 and line[0].type == "RPAR")
        output.append(_INDENT * (depth - closes + bool(hanging)) + _spaced(line, continued))
        depth += _balance(code, "LBRACE", "RBRACE")
        parentheses += _balance(code, "LPAR", "RPAR")
        if code:
            continued = code[-1].type in (*CONTINUING, "LPAR")
        gap = is_library and bool(code) and not (depth or parentheses or continued)
    return "".join(f"{line}\n" for line in output)


def _tokens(text: str) -> list[Token]:
    tokens = []
    for token in hgm_parser("library").lex(text.translate(LOOK_ALIKES), dont_ignore=True):
        written = text[token.start_pos : token.end_pos]
        if token.startswith("#"):
            tokens.append(Token("COMMENT", written.rstrip()))
        elif token.type in ("MAY_BE", "IN_TERMS_OF", "LET"):
            tokens.append(token.update(value=" ".join(token.lower().split())))
        elif token.type == "_BREAK" or not token.isspace():
            tokens.append(token.update(value=written) if token.type == "STRING" else token)
    return tokens


def _with_tidy_braces(tokens: list[Token]) -> list[Token]:
    """An opening brace joins its keyword. A block of several lines has its braces to themselves."""
    tidy: list[Token] = []
    opened: list[int] = []
    for token in tokens:
        if token.type == "LBRACE":
            comments: list[Token] = []
            while tidy[-1] == "\n" or tidy[-1].type == "COMMENT":
                comments[:0] = [tidy.pop()]
            opened.append(len(tidy))
            tidy += [token, *(comments if any(c.type == "COMMENT" for c in comments) else [])]
            continue
        if token.type == "RBRACE" and "\n" in tidy[(start := opened.pop() + 1) :]:
            if tidy[start] != "\n" and tidy[start].type != "COMMENT":
                tidy.insert(start, _NEWLINE)
            tidy += [_NEWLINE] * (tidy[-1] != "\n")
        if token.type in ("THEOREM", "DEFINE") and tidy and tidy[-1] != "\n":
            tidy.append(_NEWLINE)
        tidy.append(token)
    return tidy


def _lines(tokens: list[Token]) -> list[list[Token]]:
    """Splits at line breaks, and drops the semicolons that separate nothing."""
    lines: list[list[Token]] = [[]]
    for token in [*tokens, _NEWLINE]:
        line = lines[-1]
        if token.type in ("_BREAK", "RBRACE", "COMMENT") and line and line[-1] == ";":
            line.pop()
        if token == "\n":
            lines.append([])
        elif token != ";" or (line and line[-1].type != "LBRACE"):
            line.append(token)
    return lines


def _spaced(line: list[Token], continued: bool) -> str:
    text, after_operand, glued = "", not continued and line[0].type in ("PLUS", "MINUS"), True
    for index, token in enumerate(line):
        previous = line[index - 1].type if index else None
        tight = token.type in ("RPAR", "COMMA", "_BREAK", "SUFFIX", "CARET")
        if token.type == "COMMENT" and index:
            text += "  "
        elif not (glued or tight or (token.type, previous) == ("LPAR", "NAME")):
            text += " "
        whole = token.type in _ALIGNED and not index and not _balance(line, "LBRACE", "RBRACE")
        text += token.ljust(_ALIGNED_WIDTH if whole else 0)
        is_sign = token.type in ("PLUS", "MINUS") and not after_operand
        glued = is_sign or token.type in ("LPAR", "CARET", "ROOT")
        after_operand = token.type in _ENDS_AN_OPERAND
    return text


def _opens(line: str) -> bool:
    return line.endswith("{") and "#" not in line


def _balance(tokens: list[Token], opening: str, closing: str) -> int:
    return sum((token.type == opening) - (token.type == closing) for token in tokens)
