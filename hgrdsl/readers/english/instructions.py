"""Sets aside what is no part of the problem: choices, remarks, and how to give the answer."""

import re
from dataclasses import dataclass, field
from functools import partial

from hgrdsl.readers.english.answer_forms import Declarations
from hgrdsl.readers.english.errors import UnreadError
from hgrdsl.readers.english.idioms import in_plain_words, in_plain_words_for_a_diagram
from hgrdsl.readers.english.syntax.lexicon import words
from hgrdsl.readers.english.syntax.spelling import UNIT, compiled

_NUMBERS = words()["lists"]["numbers"]
_COUNT = rf"\d+|{'|'.join(_NUMBERS)}"
_PLACES = {"tenth": 1, "hundredth": 2, "thousandth": 3, "ten": -1, "hundred": -2, "thousand": -3}
_CHOICES = re.compile(
    r"(?:Choices:|Options:)?\s*(?:\( ?A ?\)|(?<!\w)A[.):]) .*(?:\( ?B ?\)|\bB[.):]) .*"
    r"(?:\( ?C ?\)|\bC[.):]).*"
)
_ROUNDING = re.compile(
    r"(?i)(?:,? ?\b(?:rounded|rounding|correct|accurate) )?\bto "
    r"(?:the nearest (?:(whole number|integer|positive integer|"
    rf"degree|percent|{'|'.join(sorted(_PLACES, reverse=True))})s?\b"
    rf"(?: of an? +(?:\w+|{UNIT})| ‹unit›| unit)?|(?:whole )?({UNIT}))"
    rf"|({_COUNT}) (decimal places?|d\.?p\b|significant (?:figures?|digits?)|s\.?f\b))"
)
_ASKED_UNIT = re.compile(
    rf"(?i)\(?\b(?:measured |expressed )?in ({UNIT}|degrees|radians)\)?"
    rf"|\b(?:the )?number of ({UNIT}|degrees) (?:are )?in\b"
    rf"|(?:(?<=how many) |(?<=␣) *)({UNIT}|degrees|°)"
)
_FORM = (
    r"(?:common |reduced |simplified |mixed )?(?:decimal|fraction|number)|exact value"
    r"|simplest \w+(?: form)?|simple radical form|simplified \w+ form"
    r"|lowest terms|terms of (?:pi|radicals)|exact form|surd form|radical form"
)
_FIGURE = (
    r"(?:the |this )?(?:following |adjacent |adjoining |given |accompanying )?"
    r"(?:figure|diagram|picture|drawing|graph)"
)
_SOMEWHERE = r"(?: (?:below|above|shown|provided|(?:at|on|to) the (?:right|left)))*"
_OF_A_FIGURE = re.compile(
    r"(?i)\b(?:as )?(?:(?:shown|pictured|illustrated|depicted) )?"
    r"(?:in|from|refer to|referring to|use|using|given|consider|considering|according to) "
    rf"{_FIGURE}{_SOMEWHERE}(?! (?-i:[A-Z][A-Z ]*)\b(?! ?is\b)| consisting)(?: to(?= find))?"
    rf"|\b(?:as )?(?<!\bis )(?<!\bare )(?:shown|pictured|illustrated){_SOMEWHERE}"
    r"|\b(?:below|above)(?= ?(?:[,.?:]|$|is\b|has\b))|\bat the (?:right|left)\b(?! angle)"
    r"|\(?(?:note: )?(?:(?:the )?(?:figure|diagram) (?:is )?)?"
    r"not (?:(?:drawn )?to scale|drawn accurately|accurately drawn)\)?"
)
_HARMLESS = re.compile(
    rf"(?i)\b(?:as an?|in) (?:{_FORM})\b|\b(?:if|where|when) necessary|\(hint[^)]*\)"
    r"|\bunless otherwise stated"
    r"|you may use a calculator(?: for this problem)?|\bhence or otherwise"
    r"|\bwithout (?:using )?a calculator"
    r"|\buse (?:a|the) (?:calculator|proportion|pythagorean \w+|given areas|law of \w+) to\b"
    r"|\busing the (?:distance formula|pythagorean theorem|law of \w+|\w+ rule)"
    r"|\bto solve the problem"
    r"|\b(?:for|and) the given information|\baccording to the [\w ]+ theorem"
    r"|\bin (?:the|a) (?:\w+ )?(?:coordinate )?plane\b(?! \w+ coordinate)"
    r"|\buse the \w+ rule to\b|\bin (?:the|a) (?:plane )?"
    r"(?:rectangular |cartesian )?coordinate system"
    r"|\((?:keep|leave) pi in the (?:result|answer) ?\)"
    r"|\bin some order|\bshow your work(?:ing)?|\bgive reasons for your answer"
    r"|\(?\[?\d+ marks?\]?\)?"
    r"|(?<=\bthe )given\b|\bas usual|,? ?separated by commas|\bin the xy ?-? ?plane"
    r"|(?<=\bis )then\b|(?<=\bare )then\b"
)
_ONLY_AN_ORDER = re.compile(
    r"(?i)[ (,]*(?:(?:please |and )?(?:express|give|write|round|rounded|provide|leave|enter|state"
    r"|simplify|leaving|giving|expressed)"
    r"(?: (?:off|your|the|all|each|it|final|answers?|result|product|ratio|sum|side|angle|measures?"
    r"|lengths?))*|and(?: (?:side|angle) measures?)?|[ ,)])*"
)
_TRAILING_ORDER = re.compile(
    r"(?i),? (?:and )?(?:leaving|giving|express|give|round|expressed) ?"
    r"(?:(?:your|the) answer)?[ ,]*(?:and)?[ ,]*$"
)
_OPPOSITE_SIDES = re.compile(r"Note: `?a is the side length opposite angle A ?, etc\.?")
_APPEARANCES = re.compile(
    r"(?i)assume (?:that )?(?:(?:any |all )?(?:segment|line)s? (?:that|which) appears? "
    r"(?:to be )?tangent \w+ tangent)"
)
_EXPLANATION = re.compile(
    r"\((?:The notation|Recall|Do not include|An? [a-z ]+ is an? )[^()]*\)"
    r"|\(the [a-z ]+(?: ?‾? ?[A-Z]+)? ?\)"
    r"|\( ?\[ ?[A-Z]+ ?\] denotes[^()]*\)|\b(?:In other words|That is),[^.]*\.?"
    r"|\(\w+ sided polygon\)"
)
_VALUE_OF_PI = re.compile(
    r"(?i)[(\[,]? ?\b(?:tak(?:e|ing)|us(?:e|ing)) +"
    r"(?:pi *(?:=|as|to be|≈) *(?:3\.14\d*|22 ?/ ?7|frac *\{22\} *\{7\})"
    r"|(?:3\.14\d*|22 ?/ ?7) for +pi) ?[)\]]?"
)
_CURVE = re.compile(
    r"\b(?:line|circle|curve)s? +(?:\w+ ?[-+^*]? ?\d* ?[-+]? ?){0,3}?`?[xy]\b[^,.=]{0,20}="
)
_HOW_MANY_UNITS = compiled(
    {
        rf"(?i)how many (?:{UNIT}|degrees) (?:are|were|is) (?:there )?in\b": "what is",
        rf"(?i)how many (?:{UNIT}|degrees) (?=long|tall|wide|high)": "how ",
        rf"(?i)how many (?:{UNIT}|degrees) is\b(?!.*creased)": "what is",
    }
)
_UNITS_OF_ANGLES = compiled(
    {
        r"(?i)(?:(?<=[\d})])|(?<=\b[a-z])|(?<=\d[a-z])) ?degrees?\b(?! measure)": "°",
        "° degrees": "°",
        rf"\b({_COUNT}|pi) degrees?\b": r"\1°",
        r"(?<=[\d})a-zα-ω]) ?\bradians?\b": " ‹radian›",
    }
)
_SENTENCE_END = re.compile(r"(?<!\d)\.(?!\d)|(?<=\d)\.(?!\d)|(?<=[a-z])\.(?=\d)|[?!。？]")


@dataclass
class Sentence:
    text: str
    units: list[str]
    """Those that it names apart from any number, as in "the area, in square feet"."""


@dataclass
class Instructions:
    sentences: list[Sentence] = field(default_factory=list)
    roundings: set[int] = field(default_factory=set)
    """In decimal places. If there are several, none is applied."""
    significant: int | None = None
    warnings: list[str] = field(default_factory=list)
    declared: Declarations = field(default_factory=Declarations)


def speaks_of_a_figure(text: str) -> bool:
    return bool(_OF_A_FIGURE.search(text))


def set_aside(text: str, has_diagram: bool) -> Instructions:
    text = in_plain_words_for_a_diagram(text) if has_diagram else text
    for pattern in (_CHOICES, _OPPOSITE_SIDES, _APPEARANCES, _EXPLANATION):
        text = pattern.sub("", text)
    if curve := _CURVE.search(text):
        raise UnreadError(f"“{curve[0]}” gives a curve by its equation, which is out of scope")
    text = re.sub(r"(=|\bis|\bequals|\bequal to):? *$", r"\1 ␣", in_plain_words(text).strip())
    text, count = _VALUE_OF_PI.subn("", text)
    found = Instructions(
        warnings=["π is kept exact, and not rounded as the text allows"] * bool(count)
    )
    found.sentences = [_sentence(part, found) for part in _SENTENCE_END.split(text)]
    return found


def _sentence(text: str, found: Instructions) -> Sentence:
    """Each part that is taken out leaves a `¦`, until the commas around it are gone too."""
    units: list[str] = []
    text = found.declared.taken_from(text)
    text = _OF_A_FIGURE.sub("¦", _ROUNDING.sub(partial(_rounding, found, units), text))
    units += (match[match.lastindex or 0] for match in _ASKED_UNIT.finditer(text))
    for pattern, plainer in (*_HOW_MANY_UNITS, (_ASKED_UNIT, "¦"), (_HARMLESS, "¦")):
        text = pattern.sub(plainer, text)
    text = " ".join(re.sub(r"(?:, *¦[ ¦]*,|¦)", " ", text).split())
    text = "" if _ONLY_AN_ORDER.fullmatch(text) else _TRAILING_ORDER.sub("", text)
    for pattern, plainer in _UNITS_OF_ANGLES:
        text = pattern.sub(plainer, text)
    return Sentence(re.sub(r",[ ,]*,", ",", text).strip(" ,:;"), units)


def _rounding(found: Instructions, units: list[str], match: re.Match[str]) -> str:
    place, unit, count, kind = match.groups()
    if unit or (place or "").lower() == "degree":
        units.append(unit or "degrees")
    if not count:
        found.roundings.add(_PLACES.get((place or "").lower(), 0))
        return "¦"
    digits = int(count) if count.isdigit() else _NUMBERS.index(count.lower())
    if digits > 15:
        raise UnreadError("an answer can be rounded to at most 15 digits")
    if kind.lower().startswith("s"):
        found.significant = digits
    else:
        found.roundings.add(digits)
    return "¦"
