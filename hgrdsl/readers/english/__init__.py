"""Turns a problem's English, with LaTeX or Unicode in it, into logic forms.

The text is cut into tokens. Rules then rewrite runs of tokens, from the bottom up: names of
figures, their measures, arithmetic, statements, and last the question. What no rule takes is
reported.
"""

from typing import NamedTuple

from hgrdsl.readers.english import figures, measures, roles, statements
from hgrdsl.readers.english.passage import Passage
from hgrdsl.readers.english.tokens import tokens_of, units_in
from hgrdsl.runtime.errors import ProblemError

MOST_CHARACTERS = 4000
_RULES = (*figures.RULES, *roles.RULES, *measures.RULES, *statements.RULES)
_GLUE = {
    *("and", "in", "if", "for", "with", "then", "so", "that", "such", "given", "suppose", "assume"),
    *("let", "use", "using", "of", "to", "on", "at", "is", "are", "respectively", "where", "when"),
    *("also", "as", *",.?:;()"),
}
_UPSETTING = ("not", "no", "false", "or", "unless", "except", "cannot", "instead")
"""Left unused, these may undo what was read."""
_VOCABULARY = frozenset(word for rule in _RULES for word in rule.words) | _GLUE


class Reading(NamedTuple):
    forms: list[str]
    warnings: list[str]


def read_english(text: str) -> Reading:
    if len(text) > MOST_CHARACTERS:
        raise ProblemError(f"the text is longer than the limit of {MOST_CHARACTERS} characters")
    tokens, warnings = tokens_of(text, _VOCABULARY)
    passage = Passage(tokens)
    for rule in _RULES:
        passage.rewrite(rule)
    if unused := passage.unused(_GLUE):
        warnings.append(f"could not use these words: {' … '.join(unused)}")
    units = units_in(text)
    upsetting = [f"`{word}`" for word in _UPSETTING if word in " ".join(unused).split()]
    if cause := (len(units) > 1 and f"lengths in {' and '.join(units)}") or " and ".join(upsetting):
        warnings.append(f"left out the question, since the text has {cause}")
        passage.forms = [form for form in passage.forms if not form.startswith(("Find", "Prove"))]
    return Reading(list(dict.fromkeys(passage.forms)), warnings)
