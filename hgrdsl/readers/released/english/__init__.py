"""Turns a problem's English, with LaTeX or Unicode in it, into logic forms.

The text is cut into tokens. Rules then rewrite runs of tokens, from the bottom up: names of
figures, their measures, arithmetic, statements, and last the question. What no rule takes is
reported.
"""

import re
from typing import NamedTuple

from hgrdsl.readers.released.english import figures, measures, roles, statements
from hgrdsl.readers.released.english.passage import Passage, Unused
from hgrdsl.readers.released.english.tokens import tokens_of, units_in
from hgrdsl.runtime.errors import ProblemError

MOST_TEXT_CHARACTERS = 4000
_ALL_RULES = (*figures.RULES, *roles.RULES, *measures.RULES, *statements.RULES)
_GLUE = {
    *("and", "in", "if", "for", "with", "then", "so", "that", "such", "given", "suppose", "assume"),
    *("let", "use", "using", "of", "to", "on", "at", "is", "are", "respectively", "where", "when"),
    *("also", "as", *",.?:;()"),
}
_UPSETTING = {
    "not",
    "no",
    "false",
    "or",
    "unless",
    "except",
    "cannot",
    "instead",
    "radians",
    "whole",
}
_KNOWN_WORDS = frozenset(word for rule in _ALL_RULES for word in rule.words) | _GLUE


class Reading(NamedTuple):
    forms: list[str]
    warnings: list[str]
    defect: str | None
    """Why the forms have no target."""


def read_english(text: str, has_diagram: bool = True) -> Reading:
    """With no diagram, a shape that the text does not name is given names."""
    if len(text) > MOST_TEXT_CHARACTERS:
        raise ProblemError(
            f"the text is longer than the limit of {MOST_TEXT_CHARACTERS} characters"
        )
    tokens, warnings = tokens_of(text, _KNOWN_WORDS)
    passage = Passage(tokens, has_diagram)
    for rule in _ALL_RULES:
        passage.rewrite(rule)
    unused, forms = passage.unused(_GLUE), list(dict.fromkeys(passage.forms))
    if unused:
        warnings.append(f"could not use these words: {' … '.join(run.words for run in unused)}")
    facts = [form for form in forms if not form.startswith(("Find", "Prove"))]
    if facts == forms:
        return Reading(facts, warnings, "no question was understood in the text")
    if cause := _risk(text, unused, forms):
        return Reading(facts, warnings, f"the question is left out, since {cause}")
    return Reading(forms, warnings, None)


def _risk(text: str, unused: list[Unused], forms: list[str]) -> str | None:
    """Why the unread words may change the problem's meaning, if they may."""
    for run in unused:
        if run.has_a_value or run.touches_a_statement or _UPSETTING & {*run.words.split()}:
            return f"“{run.words}” may change its sense"
    if len(units := units_in(text)) > 1:
        return f"it has lengths in {' and '.join(units)}"
    if any(re.search(r"^Equals\((Angle|Arc).*\\pi", form) for form in forms):
        return "an angle seems to be in radians"
    return None
