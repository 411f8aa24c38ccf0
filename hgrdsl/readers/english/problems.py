"""Makes a problem of a text, or logic forms if it goes with a diagram."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from hgrdsl.readers.english.errors import UnreadError
from hgrdsl.readers.english.forms import forms_of
from hgrdsl.readers.english.reading import Question, Reading, read_english
from hgrdsl.readers.python import problem_from_terms
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.problem import Given, Presentation, Problem
from hgrdsl.runtime.ir.terms import Term, call, calls_in, head_of, rename_heads
from hgrdsl.runtime.ir.theorem import BUNDLED, Definition
from hgrdsl.runtime.ir.vocabulary import COMPARISONS, CONNECTIVES, OPERATORS
from hgrdsl.runtime.primitives.registry import BUILT_IN
from hgrdsl.runtime.text.notation import IN_TERMS_OF

_OF_THE_LANGUAGE = {*BUILT_IN, *OPERATORS, *COMPARISONS, *CONNECTIVES, "whole", "pi"}
NO_QUESTION = "no question was understood in the text"
_MISSING_FIGURE = "the text speaks of a figure, which is missing; only its words are used"


def problem_from_english(name: str, text: str, own: Sequence[Definition] = ()) -> Problem:
    """A text that is not understood gives a problem with no target."""
    try:
        reading = read_english(text, own=own)
        names = {definition.name for definition in own}
        first, *rest = (
            _with_bundled_words(_posed(name, reading, q), names)
            for q in reading.questions or [None]
        )
    except UnreadError as error:
        return Problem(name, (), None, defect=_left_out(error), text=text)
    further = tuple(replace(p, id=f"{name}, question {n}") for n, p in enumerate(rest, 2))
    warnings = (*reading.warnings, *[_MISSING_FIGURE] * reading.speaks_of_a_figure)
    return replace(first, text=text, further=further, warnings=warnings)


@dataclass(frozen=True)
class FormsOfText:
    stated: Sequence[str] = ()
    asked: Sequence[tuple[str, Presentation]] = ()
    others: tuple[Given, ...] = ()
    """What the formal language cannot say."""
    warnings: tuple[str, ...] = ()
    defect: str | None = None

    @property
    def is_all_in_forms(self) -> bool:
        is_encoded = any(presentation.encoding for _, presentation in self.asked)
        return not (self.defect or self.others or self.asked[1:] or is_encoded)

    @property
    def first_question(self) -> list[str]:
        return [*self.stated, *(form for form, _ in self.asked[:1])]


def forms_from_english(text: str, has_diagram: bool = True) -> FormsOfText:
    try:
        reading = read_english(text, has_diagram)
        stated, asked, others = forms_of(reading)
        problem = _with_bundled_words(_checked("", (("given", g) for g in others)), ())
    except UnreadError as error:
        return FormsOfText(defect=_left_out(error))
    questions = list(
        zip(asked, (question.presentation for question in reading.questions), strict=True)
    )
    return FormsOfText(
        stated, questions, problem.givens, reading.warnings, None if asked else NO_QUESTION
    )


def _left_out(cause: Exception) -> str:
    return f"the question is left out, since {cause}"


def _posed(name: str, reading: Reading, question: Question | None) -> Problem:
    items = [("given", given) for given in reading.givens]
    if not question:
        return replace(_checked(name, items), defect=NO_QUESTION)
    target = question.target
    if head_of(target) == "and":
        items.append(("prove", target))
    else:
        parameters = reading.parameters
        items.append(("find", call(IN_TERMS_OF, target, *parameters) if parameters else target))
    return replace(_checked(name, items), presentation=question.presentation, warnings=())


def _with_bundled_words(problem: Problem, own: Collection[str]) -> Problem:
    """English words keep their meanings, whatever an author's definitions shadow."""
    terms = [*(given.statement for given in problem.givens), problem.target or ""]
    heads = {part.head for term in terms for part in calls_in(term)} - _OF_THE_LANGUAGE
    renaming = {head: BUNDLED + head for head in heads if head not in own}
    givens = (replace(g, statement=rename_heads(g.statement, renaming)) for g in problem.givens)
    target = problem.target and rename_heads(problem.target, renaming)
    return replace(problem, givens=tuple(givens), target=target)


def _checked(name: str, items: Iterable[tuple[str, Term]]) -> Problem:
    try:
        return problem_from_terms(name, items)
    except ProblemError as error:
        raise UnreadError(str(error)) from None
