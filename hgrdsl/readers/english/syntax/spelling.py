"""Gives each sign one spelling, whether it came as LaTeX, Unicode or plain text."""

import re
import unicodedata

from hgrdsl.compiler.source import LOOK_ALIKES
from hgrdsl.readers.english.syntax.lexicon import words

GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεθκλμρστφψω"
}
EXTENTS = {"‾": "segment", "→": "ray", "↔": "line"}
"""Stand-ins for what is drawn over a name."""
UNIT = r"‹[^›]*›"
"""A pattern for a unit, once it is respelt."""
_UNIT_OF = {
    spelling + ending: unit
    for unit, entry in words()["units"].items()
    for spelling in (unit, *entry["spellings"])
    for ending in ("", "s")
} | {"unit": "unit", "units": "unit"}
_UNITS = "|".join(sorted(_UNIT_OF, key=len, reverse=True))
_SQUARED = r"\s*\^\s*(?:\{\s*2\s*\}|2)"
_NUMBERS = "|".join(words()["lists"]["numbers"])
_BRACED = r"\s*(?:\{([^{}]*)\}|(?![a-z]))"
_VULGAR = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_AFTER_A_LENGTH = r"\s*(?:[,.?;)]|$|\^|(?:and|long|wide|tall|high|by|from|away|each)\b)"


def compiled(table: dict[str, str], flags: int = 0) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern, flags), plain) for pattern, plain in table.items()]


_SIGNS = compiled(
    {
        r"\\ \\(?=[a-z])": r"\\",
        r"\\(?:left|right|big|Big|displaystyle|indent|q?quad|cal|rm|allowbreak)(?![a-z])\.?"
        r"|\\[,;:! ()\[\]]": " ",
        r"\\(?:text|math)(?:rm|bf|it|cal|normal)?\s*\{\s*~?([^{}]*)\}"
        r"|\\(?:mbox|emph|operatorname)\s*\{([^{}]*)\}": r" \1\2 ",
        r"(?<=[\d}$])~|~(?=[a-z$])": " ",
        r"\$\s*([a-z])\s*\$(?!-)": r" `\1 ",
        r"\$": " ",
        r"\{,\}|(?<=\d),\s*(?=000\b)|(?<=(?<![,(\d])\d),(?=\d{3}\b)"
        r"|(?<=(?<![,(\d])\d\d),(?=\d{3}\b(?!,|,? and \d))": "",
        r"\\ell(?![a-z])|ℓ": " `l ",
        r"\\lfloor": " ⌊ ",
        r"\\rfloor": " ⌋ ",
        r"[\u200b\u2060]": "",
        r"\^\s*\{\s*\\(?:circ|degree)\s*\}|\^\s*\\circ|º|˚|\\degree": "°",
        r"\^\s*\{?\s*\\prime\s*\}?": "'",
        r"\\(?:overset|stackrel)\s*\{\s*\\frown\s*\}": r"\\arc ",
        rf"\\(?:widehat|overarc|wideparen|arc){_BRACED}": r" arc \1 ",
        rf"\\(?:overline|bar){_BRACED}": r" ‾ \1 ",
        rf"\\(?:overrightarrow|vec){_BRACED}": r" → \1 ",
        rf"\\overleftrightarrow{_BRACED}": r" ↔ \1 ",
        r"[\u0305\u0304\u20d7\u20e1]": "",
        r"_{2,}|\(\s*\)|（\s*）|\\underline\{[^{}]*\}|\\_|(?<==)\s*\?": " ␣ ",
        r"(?<=[=])\s*$": " ␣",
        r"\bS ?_? ?\{? ?(?:\\triangle|[△Δ▱]|(?<=\{)) ?((?:[A-Z] ?){3,})\}?": r"[\1]",
        r"\s*_\s*(?:\{\s*(\w+)\s*\}|(\w))": r"_\1\2",
        r"\\(?:measured)?angle|[∠∡]": " angle ",
        r"\b(\d+) ?° ?(\d+) ?'(?!')": r"(\1+\2/60)°",
        r"\b([sd])\.([fp])\.?(?![a-z])": r"\1\2.",
        r"\\(?:big)?triangle(?:up)?|\\Delta(?=\s*\{?[A-Z])|[△Δ∆▵]": " triangle ",
        r"\\odot|[⊙⨀]": " circle ",
        r"\\parallelogram|▱": " parallelogram ",
        r"[⌒◠⏜]": " arc ",
        r"\b(angle|triangle)\s*\{([A-Z][^{}]*)\}": r"\1 \2",
        r"\bRt\s*(?=triangle|angle)": "right ",
        r"(?<![A-Za-z\\])(?<!\d)(?<!\d )m\s*(?=angle|arc|[‾→]|[A-Z] ?[A-Z])"
        r"|(?<=\d)\s*m\s*(?=angle|arc)": " ",
        r"\\parallel|‖|\|\||//|\\\|": " ∥ ",
        r"\\perp|\\bot|⟂": " ⊥ ",
        r"\\cong": " ≅ ",
        r"\\sim|[~∽]": " ∼ ",
        r"\\leq?(?:slant)?(?![a-z])|<=": " ≤ ",
        r"\\geq?(?:slant)?(?![a-z])|>=": " ≥ ",
        r"\\neq?(?![a-z])|!=": " ≠ ",
        r"\\?(?<![A-Za-z])(sin|cos|tan|cot|sec|csc)(?![a-z]{2}|e\b)": r" \1 ",
        r"\\times|\\cdot": "*",
        r"\\div": "/",
        r"\\%": "%",
        r"π|\\pi(?![a-z])": " pi ",
        r"\\sqrt\s*(\d)(?=\d)": r" sqrt {\1} ",
        r"√|\\sqrt": " sqrt ",
        r"\\[dt]?frac\s*(\w)\s*(\w)": r" frac {\1} {\2} ",
        r"\\[dt]?frac": " frac ",
        "²": "^2",
        "³": "^3",
        r"(?<![\d./^])(\d+) +(\d+/\d+)(?![\d/])": r"(\1+\2)",
        r"(?<![\d./^])(?<!sqrt )(\d+) *(frac *\{ *\d+ *\} *\{ *\d+ *\})": r"(\1+\2)",
        r"\b([Ww]hat)'s": r"\1 is",
        r"\b(sq|ft|in|cm)\.(?= *[a-z,^])": r"\1",
        r"[，、]": ",",
        r"\s+": " ",
    }
)
_COMPOUNDS = compiled(
    {
        r"(?<=[A-Za-z]{2})-(?=[a-z]{2})|(?<=\d) ?- ?(?=by\b)|(?<=\bby)-": " ",
        r"(?<=[\w)]) ?-? ?\b(gon|sided)\b": r" sided \1",
        r"`?x ?- ?coordinate": "abscissa",
        r"`?y ?- ?coordinate": "ordinate",
        r"\b([A-Z]) ?- ?(excircle|excent(?:er|re))": r"\2 opposite \1",
        r"sided gon\b": "sided polygon",
        r"sided sided\b": "sided",
        rf"(?<=[\d}}]) ?- ?(?=(?:{_UNITS}|degree|m)\b)": " ",
        rf"(?<=[\d}}]) ?in\b(?={_AFTER_A_LENGTH})": " inches",
        r"(?<=\d)(?=[a-z]{2})": " ",
        r"\((mm|cm|m|km)\)(?= ?\^)": r"\1",
        r"\bper cent\b": "percent",
    }
)
_AS_METRES = re.compile(
    rf"(?:(?<=[\d}})␣])|(?<=\d pi)|(?<=\bin)|(?<=\bsquare)) ?`?m\b(?={_AFTER_A_LENGTH}| [a-z]{{2}})"
)
_UNIT_WORD = re.compile(
    r"(?i)(?:(?<=[\d}})␣])|(?<=\b[a-z])|(?<=\d[a-z])|(?<=pi)|(?<=`[a-z])|(?-i:(?<=\b[A-Z]))"
    rf"|\b(in|many|number of|nearest|what|{_NUMBERS})) ?"
    rf"\b(square |sq )?({_UNITS})\b(?! of the| square)({_SQUARED}| squared)?"
)


def respelt(text: str) -> str:
    text = re.sub(rf"(\d*) ?([{_VULGAR}])", _fraction, text.translate(LOOK_ALIKES))
    text = re.sub(r"\\([A-Za-z]+)", _greek, text)
    for pattern, plain in (*_SIGNS, *_COMPOUNDS):
        text = pattern.sub(plain, text)
    return _UNIT_WORD.sub(_unit, _with_metres(text)).strip()


def _fraction(found: re.Match[str]) -> str:
    ratio = unicodedata.normalize("NFKC", found[2]).replace("\u2044", "/")
    return f" ({found[1]}+{ratio})" if found[1] else f" ({ratio})"


def _greek(found: re.Match[str]) -> str:
    letter = GREEK.get(found[1].lower().removeprefix("var"))
    if not letter or found[1] == "Delta":
        return found[0]
    return " " + (letter.upper() if found[1][0].isupper() else letter)


def _with_metres(text: str) -> str:
    """`m` is a unit if it only ever ends a number. Otherwise it is an unknown."""
    spelt = _AS_METRES.sub(" metres", text)
    return text if re.search(r"(?<![A-Za-z\\])m\b", spelt) else spelt


def _unit(found: re.Match[str]) -> str:
    """A unit is written ‹inch› or ‹inch²›, which no word can be taken for."""
    if found.string[: found.start()].endswith((" a", "A")) and found[3] in ("foot", "unit"):
        return found[0]
    power = "²" if found[2] or found[4] else ""
    return f"{found[1] or ''} ‹{_UNIT_OF[found[3].lower()]}{power}›"
