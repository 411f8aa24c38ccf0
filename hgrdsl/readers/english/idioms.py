"""Rewrites set phrases, whose sense is not made of their parts, in words that the grammar has."""

import re

from hgrdsl.readers.english.syntax.lexicon import words
from hgrdsl.readers.english.syntax.spelling import UNIT, compiled

_FENCE, _ENCLOSE = r"fenc(?:e|ing)", r"(?:enclose|surround|go around|fence(?: in)?)"
_SHAPED = re.compile(
    r"\b(?:An?|The) (?:[a-z]+ )?([a-z]+) (?:is in the shape of|is shaped like|has the shape of) "
    rf"(an? (?:[a-z]+ ){{0,2}}?({'|'.join(words()['shapes'])}|polygon|rhombus|parallelogram))\b"
)
_LEAD_IN = (
    r"(?i:(?:use the figure to )?find (?:the|each) (?:indicated |missing )?"
    r"(?:value or measure|measure|length|value|variable)s? ?[.:]) ?"
)
_MOTIONS = {"rotating": "rotate", "reflecting": "reflect", "folding": "fold"}
_OBTAINED = re.compile(
    r"\b((?:[Tt]riangle|[Ss]egment|[Pp]oint) [A-Z']+) is (?:the (?:figure|triangle) )?"
    rf"obtained by ({'|'.join(_MOTIONS)}) ((?:[^.,]|\.\d)+)"
)
_IDIOMS = compiled(
    {
        r"^ *(?:(?:Question|Problem|Exercise|Example|Q) ?\d+ ?[.:)]?|\d+ ?[.)]) +(?=[A-Za-z])": "",
        r"\bremainder when (.{1,80}?) is divided by": r"remainder of \1 divided by",
        r"\b(?:greatest|largest) integer (?:that is |that does )?"
        r"(?:less than or equal to|not exceed(?:ing)?|not greater than)": "floor of",
        r"\bthe (?:total|combined) (?=(?:area|length|perimeter)s? of)": "the total of the ",
        r"\bthe total (?=area|length|perimeter)": "the ",
        r"\b(point [A-Z]'?) ?≠ ?[A-Z]\b|\b([A-Z]) ?≠ ?[A-Z]\b(?![A-Z])": r"\1\2",
        r",? \(?\b(?:other than|distinct from|different from) [A-Z]\b(?![A-Z'])(?: ?\))?": "",
        r"\b(?:and|but) (?:that is |lies )?(?:outside(?: of)?|not inside)\b"
        r"(?= the | circle | triangle | square )": "but outside",
        r"(?<=region )(?:that|which) (?:is|lies) (?=inside|between|within)"
        r"|(?<=region )(?=lying )": "",
        r"\bregion (?:enclosed|bounded) by"
        r"(?= the (?:\w+ )?(?:circle|square|triangle|rectangle)\b ?[?.,])": "region inside",
        r"\b(?:that|those) of\b": "the aforesaid of",
        r"\b(\d+) ?° ?- ?(\d+) ?° ?- ?(\d+) ?°(?= (?:right )?triangle)": r"\1-\2-\3",
        r"\b[Dd]enote by (\S+)": r"let \1 be",
        r"\b(?:external|exterior) angle bisector": "external bisector",
        r"(?<=\d) ?\* ?(?=\d+ (?:‹[^›]*› )?(?:rectang|square))": " by ",
        r"\b(sum|product) of (?:all )?(?:the )?(?:two |three )?possible"
        r"(?: values (?:of|for))?": r"\1 of candidates of",
        r"\b(?i:(?:enter|list) all (?:the )?possible values(?= ?[,.]))": "",
        r"\b(?:all )(?:the )?possible (value|length|measure|area|perimeter)s "
        r"(?:of|for)": r"the \1 of",
        r"\b(?:integer|integral|whole number) "
        r"(?:(?:length|valued) sides|side lengths)": "sides of integer length",
        r"\b([Hh]ow much) (greater|larger|longer|more|less|shorter|smaller)(,[^,]*,)? is "
        r"([^?]+?) than\b": r"\4\3 is \1 \2 than",
        r"(?<=candidates of )(?=length|area|perimeter|measure)(\w+)s\b": r"the \1",
        rf"(?i:how (?:many ({UNIT}) of|much)) {_FENCE} (?:is|are|will be) "
        rf"(?:needed|required) to {_ENCLOSE}": r"what is in \1 the perimeter of",
        r"\bis in  the perimeter": "is the perimeter",
        rf"\b(?:is )?(?:enclosed|surrounded) by ([^,.]+?) of {_FENCE}": r"has perimeter \1",
        r"\b(?:An? \w+|[A-Z][a-z]+) (?:uses|has) "
        rf"([^,.]+?) of {_FENCE} to {_ENCLOSE}": r"\1 is the perimeter of",
        r"(?:^|(?<=[.?;:,] )|(?<=and ))\((?:[a-d]|[1-4]|i{1,3})\) ?(?=[A-Za-z]{2})": "",
        rf"{_LEAD_IN}(?=.*\b(?i:find|what|solve)\b)": "",
        rf"{_LEAD_IN}(?=[^.]+\.?$)": "Find ",
        r"\b(?:missing|unknown) (?:side |angle )?(?:length|measure|side|angle) "
        r"(?=`?[a-z]\b)": "value of ",
        r"\bto, (?=find)": "to ",
        r"(?<=\b[Ww]hat )it(?= the )": "is",
        r"\b[Ff]or what (value of \S+) is ((?:\w+ )?(?:[A-Z] ?)+) "
        r"(an? [a-z ]+)": r"find the \1 if \2 is \3",
        r"\b(?:is|are) at least\b(?= ?\d)": "≥",
        r"\b(?:is|are) at most\b(?= ?\d)": "≤",
        r"\b(?:forms?|are) a linear pair": "are supplementary",
        r"\bcircle, (?=cent(?:er|re) [A-Z]|radius )": "circle with ",
        r"\bpoint on (?:the )?(?:level |horizontal )?ground\b,?"
        r"(?: which is)?(?= \d)": "point that is",
        r"\bpoint on (?:the )?(?:level |horizontal )?ground\b": "point",
        r"(?<=tangent)(.{0,30}?) at (?:two )?(?:distinct|different) points(?= ?[.,])": r"\1",
        rf"(?i:how many) ({UNIT}) up\b": r"in \1 how far up",
        r"\bthe (\w+s) are ([A-Z]{2}) ?=([^,=]+?) and "
        r"([A-Z]{2}) ?=": r"\2 and \4 are the \1, \2 =\3 and \4 =",
        r"\b(\d+) ‹foot› ([\d.]*\d) ‹inch›(?! (?:wide|long))": r"(12*\1+\2) ‹inch›",
        r"(?:^|(?<=[.?] ))Which is\b": "What is",
        r"\bwhen (?=(?:expressed|written) (?:in|as)\b)": "",
        # Translations put a name or a place where their own language has it.
        r"\b(diameter|radius|chord) of (the circle|circle [A-Z]) ([A-Z]{2})\b": r"\1 \3 of \2",
        r"(?:^|(?<=[.,] ))(?i:passing|crossing) (?:through )?(?:the )?(point [A-Z]) is "
        r"(?:the|a) tangent(?: line)? (?:of|to) +(?:the )?(circle [A-Z])(?: and|,)"
        r"(?= intersects)": r"the tangent through \1 to \2",
        r"^(.*)\bratio of similar (triangle|quadrilateral)s? ([A-Z']+) and "
        r"(?:\2 )?([A-Z']+)": r"\2 \3 is similar to \2 \4. \1scale factor of \2 \3 to \2 \4",
        r"\bperpendicular(?= bisects)": "perpendicularly",
        r"\bnumbers? of (?:‹[^›]*›|meters|degrees|units)(?= ?[.,])": "numbers",
    }
)
_OF_DIAGRAMS = compiled(
    {
        r"\b(?:all )?(?:inscribed )?polygons? (?:that appears? to be regular )?"
        r"(?:is|are) regular": "polygon is regular",
        r"\b(?:each|the) pair of (\w+) is\b": r"the two \1 are",
        r"\b(?:each|the|a) pair of\b": "the two",
        # The formal reader finds this phrase itself, and takes the tangents from the drawing.
        r"\b(?:assume (?:that )?)?the (?:segment|line)s? (?:is|are) tangent(?: to the circle)?"
        r"(?= ?[.,])": "",
        r"\bthe (?:\w+ of the )?\w+ of (an? [a-z ]+) (?:is|are) shown\b": r"\1 is shown",
        r"\b(area|length|perimeter) with (?=\d)": r"\1 of ",
        r"\bformed by (?:the|each|a) circle and (?:the |a )?regular (\w+)": r"if the \1 is regular",
        r"(?-i:\bA) ?= ?(?=[\d.]+ ‹\w+²›)": "the area of the figure is ",
        r"\b(?:the|this) (?:figure|diagram)(?: below| above)? shows (?:that )?": "In the figure, ",
        r"(?<=\bis the cent(?:er|re))(?= ?[.,])": " of the circle",
        r"\bby using the (?:given )?inscribed \w+": "",
        r"\b(the (?:blue|green|red))(?= to the)": r"\1 figure",
    },
    re.IGNORECASE,
)


def in_plain_words(text: str) -> str:
    if shaped := _SHAPED.search(text):
        text = text.replace(shaped[0], f"There is {shaped[2]}")
        text = re.sub(rf"\b{shaped[1]}\b", shaped[3], text)
    for idiom, plainer in _IDIOMS:
        text = idiom.sub(plainer, text)
    return _OBTAINED.sub(lambda found: f"{_MOTIONS[found[2]]} {found[3]} to get {found[1]}", text)


def in_plain_words_for_a_diagram(text: str) -> str:
    for idiom, plainer in _OF_DIAGRAMS:
        text = idiom.sub(plainer, text)
    return text
