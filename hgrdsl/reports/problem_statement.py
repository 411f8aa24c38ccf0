"""States a problem in English."""

from collections.abc import Iterable

from hgrdsl.compiler.diagnostics import one_of
from hgrdsl.reports.typesetting import unicode_text
from hgrdsl.runtime.ir.problem import Problem
from hgrdsl.runtime.ir.renaming import with_own_words
from hgrdsl.runtime.ir.terms import Call, Term, head_of, names_in
from hgrdsl.runtime.ir.theorem import BUNDLED, Pool
from hgrdsl.runtime.ir.vocabulary import COMPARISONS
from hgrdsl.runtime.primitives.registry import BUILT_IN
from hgrdsl.runtime.text.instantiation import concrete
from hgrdsl.runtime.text.notation import figure_name, source_text, statement_line, textbook

_POLYGONS = {3: "triangle", 4: "quadrilateral", 5: "pentagon", 6: "hexagon"}
_BARE = ("point", "segment", "circle", "mentioned")


def problem_statement(problem: Problem, pool: Pool) -> str:
    problem = with_own_words(problem, pool)
    stated = [given.statement for given in problem.givens if not given.assumed]
    facts = [statement for statement in stated if head_of(statement) not in _BARE]
    sentences = [f"Given that {_listed(_words(s, pool) for s in facts)}."] if facts else []
    for kind in ("point", "circle", "segment"):
        bare = [s for s in stated if isinstance(s, Call) and s.head == kind]
        if kind != "segment":  # these need no word if something else speaks of them
            others = {*names_in(*(s for s in stated if head_of(s) != kind))}
            bare = [s for s in bare if s.args[0] not in others]
        if names := list(dict.fromkeys("".join(sorted(names_in(s))) for s in bare)):
            sentences.append(f"The figure has the {kind}{'s' * (len(names) > 1)} {_listed(names)}.")
    drawn = [given.statement for given in problem.givens if given.assumed and not given.rough]
    if drawn:
        sentences.append(f"As drawn, {_listed(_words(s, pool) for s in drawn)}.")
    if problem.claim:
        sentences.append(f"Prove that {_words(problem.claim, pool)}.")
    elif problem.target is not None:
        unknowns = f" in terms of {_listed(problem.parameters)}" if problem.parameters else ""
        sentences.append(f"Find {unicode_text(textbook(_summed(problem.target)))}{unknowns}.")
    # A problem's names must not send escape sequences to a terminal.
    return "".join(c if c.isprintable() else " " for c in " ".join(sentences)) + "\n"


def listed_facts(problem: Problem, pool: Pool) -> str | None:
    stated = (given.statement for given in with_own_words(problem, pool).givens)
    facts = [_words(statement, pool) for statement in stated if head_of(statement) not in _BARE]
    return f"{_listed(facts)}.".replace(BUNDLED, "") if facts else None


def _words(statement: Term, pool: Pool) -> str:
    assert isinstance(statement, Call)
    head, args = statement
    if head == "and":
        return _listed(_words(arg, pool) for arg in args)
    if head == "or":
        return "either " + " or ".join(_words(arg, pool) for arg in args)
    if (definition := pool.definition(head)) and len(definition.parameters) == len(args):
        return unicode_text(statement_line(Call(definition.name, args), pool.definitions))
    if head in ("triangle", "polygon"):
        corners = names_in(statement)
        return f"{''.join(corners)} is a {_POLYGONS.get(len(corners), 'polygon')}"
    if head == "arc_of":
        return f"{figure_name(args[0])} lies on {args[1]}"
    if head == "whole" and len(args) == 1:
        return f"{unicode_text(textbook(_summed(args[0])))} is a whole number"
    if head in COMPARISONS or any(r.signature.sorts_for(len(args)) for r in BUILT_IN.get(head, ())):
        return unicode_text(statement_line(_summed(statement), {}))
    return source_text(statement).removeprefix(BUNDLED)


def _summed(term: Term) -> Term:
    """With each `sum` written out."""
    if not isinstance(term, Call):
        return term
    if term.head == "sum":
        return concrete(term, {})
    return Call(term.head, tuple(map(_summed, term.args)))


def _listed(parts: Iterable[str]) -> str:
    *others, last = dict.fromkeys(parts)
    if others and any(", " in part for part in (*others, last)):
        return f"{'; '.join(others)}; and {last}"
    return one_of((*others, last), "and")
