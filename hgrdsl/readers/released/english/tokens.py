"""Cuts English into tokens, with one spelling for each sign and with the asides left out."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from hgrdsl.compiler.source import LOOK_ALIKES

_SIGN_SPELLINGS = {
    r"\\(?:text|math)[a-z]*\s*\{([^{}]*)\}": r" \1 ",
    r"\^\s*\{?\s*\\circ\s*\}?(?![a-z])|°|º|\\degree": " ",
    r"\\overset\s*\{\s*\\frown\s*\}": r"\\arc ",
    r"\\(?:widehat|overarc|wideparen|arc)(?![a-z])\s*(?:\{([^{}]*)\})?": r" arc \1 ",
    r"\\(?:over[a-z]+|bar|vec)\s*(?:\{([^{}]*)\})?": r" \1 ",
    r"\\left|\\right(?![a-z])|\\[,;:! ()\[\]]|\$": " ",
    r"[\u0305\u0304\u20d7\u20e1]": "",
    r"_\s*\{?\s*(\d+)\s*\}?": r"_\1",
    r"\\(?:measured)?angle|[∠∡]": " angle ",
    r"\\triangle|\\Delta|[△Δ∆▵]": " triangle ",
    r"\\odot|[⊙⨀]": " circle ",
    r"\\parallelogram|▱": " parallelogram ",
    r"[⌒◠⏜]": " arc ",
    r"\\parallel|∥|‖|\|\||//|\\\|": " is parallel to ",
    r"\\perp|\\bot|[⊥⟂]": " is perpendicular to ",
    r"\\cong|≅": " is congruent to ",
    r"\\sim|[∼~∽]": " is similar to ",
    r"\\(sin|cos|tan)": r" \1 ",
    r"\\times|\\cdot": "*",
    r"\\div": "/",
    r"π|\bpi\b": r" \\pi ",
    r"√|\bsqrt\b": r" \\sqrt ",
    r"\\ \\": r"\\",
    r"\\[dt]frac": r"\\frac",
    "²": "^2",
    "³": "^3",
    r"(?<=\d),(?=\d{3}\b)": "",
    r"(?<=\d)\s*½": "+1/2",
    r"(?<![\d./^])(\d+) (\d+/\d+)(?![\d/])": r"(\1+\2)",
    r"(?<![\d./^])(\d+) ?(\\frac ?\{ ?\d+ ?\} ?\{ ?\d+ ?\})": r"(\1+\2)",
    r"\b([Ww]hat)'s": r"\1 is",
    r"\b([Rr]ight)-angled": r"\1 angled",
    "½": " (1/2) ",
}
_LENGTHS = {
    "mm": "mm|millimet(?:er|re)s?",
    "cm": "cm|centimet(?:er|re)s?",
    "metres": "met(?:er|re)s?",
    "km": "km|kilomet(?:er|re)s?",
    "inches": "inch(?:es)?|in(?=[.^])",
    "feet": "ft|feet|foot",
    "yards": "yd|yards?",
    "miles": "mi|miles?",
}
_UNITS = rf"(?:(?:square|sq\.?) )?(?:{'|'.join(_LENGTHS.values())}|units?|degrees?)"
_SQUARED = r"(?: ?\^ ?(?:\{ ?2 ?\}|2))?"
_ASIDES = (
    r"\( ?hint[^)]*\)",
    r"round(?:ed)?\b(?! to the nearest[^.,]*,)[^.?]*",
    r"(?:rounded |round )?to the nearest \w+(?: unit| of an? \w+)?",
    r"(?:any |all )?(?:segment|line)s? (?:that|which) appears? (?:to be )?tangent \w+ tangent",
    r"(?:in|refer to|use|from|given) the (?:\w+ )?(?:figure|diagram)(?! (?-i:[A-Z])\b)",
    r"as shown|shown|below|above|at the (?:right|left)|refer to|unless otherwise stated",
    r"if necessary|as a (?:decimal|fraction)|in simplest \w+ ?(?:form)?|in terms of \\pi",
    r"use (?:a|the) (?:calculator|proportion|pythagorean \w+|given areas) to|to solve the problem",
    r"for the given information|according to the [\w ]+ theorem|exact|total|indicated",
    r"(?<=area )A(?= of)|(?<=the )given",
    rf"(?-i:(?:in |- ?)?{_UNITS}){_SQUARED}(?: long)?",
)
_SHORT_UNIT = re.compile(
    rf"(?<=[\d}}]) ?(?:in\b{_SQUARED}(?! [a-z])|m ?\^ ?(?:\{{ ?2 ?\}}|2)(?= ?[.,]))"
)
_AREA_SIGN = re.compile(r"(?<![A-Z] )\bA ?(?==[^,=]{1,16}[a-z]\.? ?\^ ?\{? ?2)")
_POINT = r"[A-Z](?:_?\d+)?'*(?![a-z])"
_ENGLISH_TOKEN = re.compile(
    rf"(?P<points>{_POINT}(?: ?{_POINT})*)|\\[a-z]+|\d+\.\d+|\d+|(?<![\w.])\.\d+|[A-Za-z][a-z]*|\S"
)
_ARTICLE = re.compile(
    r"\b[Tt]he\b|\b[Aa]n\b|(?:(?<=[a-z]{2} )a|(?<=[A-Z] )a|(?<=, )a|(?:^|(?<=[.?] ))A) "
    r"(?!(?:if|is|and|so|to|in|for|when|given|then|are|or|lies|bisects|equals)\b)"
    r"(?=[a-z]{2}|\d+ ?-)"
)
_NUMBER_WORDS = {
    "twice": "2 times",
    "half": "( 1 / 2 ) times",
    "two thirds": "( 2 / 3 ) times",
    "one third": "( 1 / 3 ) times",
    "three times": "3 times",
    "four times": "4 times",
}


def tokens_of(text: str, vocabulary: Collection[str]) -> tuple[list[str], list[str]]:
    """The tokens, and warnings. A run of points is one token, and any word is in lower case."""
    text = text.translate(LOOK_ALIKES)
    for sign, plain in _SIGN_SPELLINGS.items():
        text = re.sub(sign, plain, text)
    text = _with_metres(text)
    text = _SHORT_UNIT.sub(" ", _AREA_SIGN.sub("area ", " ".join(text.split())))
    for aside in _ASIDES:
        text = re.sub(rf"(?i)(?<![a-z])(?:{aside})(?![a-z])", " ", text)
    text = _ARTICLE.sub(" ", " ".join(text.split()))
    for words, number in _NUMBER_WORDS.items():
        text = re.sub(rf"\b(?:one[- ])?{words}\b(?: of)?", number, text)
    tokens: list[str] = []
    warnings = []
    for found in _ENGLISH_TOKEN.finditer(text):
        token = found[0].replace(" ", "") if found["points"] else found[0].lower()
        if token.isalpha() and token.islower() and len(token) > 2 and token not in vocabulary:
            near = get_close_matches(token, vocabulary, 2, 0.85)
            if (
                len(near) == 1
                and (near[0] == "find" or len(near[0]) > 6)
                and token not in near[0]
                and near[0] not in token
            ):
                warnings.append(f"read `{token}` as `{near[0]}`")
                token = near[0]
        if not (token.isalpha() and len(token) > 2 and tokens[-1:] == [token]):
            tokens.append("is" if token == "be" and tokens[-1:] != ["to"] else token)
    return [*tokens, "."], warnings


def units_in(text: str) -> list[str]:
    """The different units of length that it gives or asks for. Nothing converts between them."""
    before, text = r"(?:[\d})]|\bin )\s*(?:square )?", _with_metres(text)
    return [unit for unit, names in _LENGTHS.items() if re.search(rf"{before}(?:{names})\b", text)]


def _with_metres(text: str) -> str:
    """`m` is a unit if it only ever ends a number. Otherwise it is an unknown."""
    spelt = re.sub(r"(?<=[\d})]) ?m(?=\s*(?:[,.?;]|$|\^ ?2[,.])| (?:and|long)\b)", " metres", text)
    return text if re.search(r"(?<![A-Za-z\\])m\b(?! *(?:\\|∠|angle|arc|[A-Z]))", spelt) else spelt
