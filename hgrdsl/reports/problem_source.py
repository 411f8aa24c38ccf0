"""Writes a problem as a `.hgp` file. What the language cannot say goes into remarks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count

from hgrdsl.compiler.source import LOOK_ALIKES
from hgrdsl.compiler.syntax.parser import hgm_parser
from hgrdsl.readers.remarks import ASSUME, DOUBT, MAKES, MARKED
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import Call, Loop, Term, call, names_in, rename
from hgrdsl.runtime.ir.theorem import BUNDLED
from hgrdsl.runtime.ir.vocabulary import WHOLE
from hgrdsl.runtime.text.notation import IN_TERMS_OF, source_text
from hgrdsl.runtime.thresholds.limits import MOST_DIGITS

_SIGNS = str.maketrans({"⊙": "circle_", "∠": "angle_"})
_CONSTANTS = ("pi", "π", "Pi", "PI")


def problem_source(problem: Problem) -> str:
    target = () if problem.target is None else (problem.target,)
    statements = (given.statement for given in problem.givens)
    names = _spellings(names_in(*statements, *target, *problem.parameters))
    lines = [MARKED] * (not problem.is_typed)
    lines += _block("given", list(_givens(problem, names)))
    up = -1 if problem.pictured else 1
    placed = ((names[n], x, up * y) for n, (x, y) in problem.positions.items() if n in names)
    lines += _block("figure", [f"{name} = ({_float(x)}, {_float(y)})" for name, x, y in placed])
    if problem.claim:
        lines.append(f"prove {_written(problem.claim, names)}")
    elif problem.target is not None:
        formula = call(IN_TERMS_OF, problem.target, *problem.parameters)
        lines.append(f"find {_written(formula if problem.parameters else problem.target, names)}")
    return "".join(f"{line}\n" for line in lines)


def _givens(problem: Problem, names: Mapping[str, str]) -> Iterator[str]:
    def line(given: Given) -> str:
        text = _written(given.statement, names)
        if given.assumed:
            return f"{ASSUME} {text}  # {_one_line(given.text)}"
        doubt = _one_line(f"{DOUBT} `{given.text}`: {given.doubt}")
        return f"{text}  {doubt}" if given.doubt else text

    for clause in problem.clauses:
        made = " ".join(names[point] for point in clause.made)
        yield f"{'; '.join(map(line, clause.givens))}  {MAKES} {made}"
    in_clauses = {given for clause in problem.clauses for given in clause.givens}
    others = (given for given in problem.givens if not given.rough and given not in in_clauses)
    yield from map(line, others)


def _block(keyword: str, items: Sequence[str]) -> list[str]:
    return [f"{keyword} {{", *(f"  {item}" for item in items), "}"] if items else []


def _written(term: Term, names: Mapping[str, str]) -> str:
    return source_text(_plain(rename(term, names)))


def _plain(term: Term) -> Term:
    """Without the forms that only readers make."""
    match term:
        case Fraction() if len(source_text(term)) > MOST_DIGITS:
            above, below = (_whole(abs(part)) for part in term.as_integer_ratio())
            ratio = above if below == "1" else call("/", above, below)
            return call("negative", ratio) if term < 0 else ratio
        case Loop(body, runs):
            return Loop(_plain(body), runs)
        case Call("and" | "or", (only,)):
            return _plain(only)
        case Call(head, (least, most)) if head == WHOLE:
            return call("whole", _plain(call("-", most, least) if least else most))
        case Call(head, args):
            return Call(head.removeprefix(BUNDLED), tuple(map(_plain, args)))
    return term


def _whole(number: int) -> str:
    digits = str(number).rstrip("0")
    zeros = len(str(number)) - len(digits)
    return f"{digits}e{zeros}" if zeros > 2 else str(number)


def _float(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def _spellings(names: Sequence[str]) -> dict[str, str]:
    """A different name of the language for each. One that it can spell is kept."""
    taken = set(filter(_is_name, names))
    spelt = {name: name for name in taken}
    for name in (name for name in names if name not in spelt):
        stem = re.sub(r"[^A-Za-z0-9]+", "_", name.translate(_SIGNS)).strip("_")
        stem = stem if _is_name(stem) else f"v_{stem}"
        tries = (f"{stem}_{n}" if n > 1 else stem for n in count(1))
        spelt[name] = next(new for new in tries if new not in taken)
        taken.add(spelt[name])
    return spelt


def _is_name(text: str) -> bool:
    tokens = [
        (token.type, token) for token in hgm_parser("library").lex(text.translate(LOOK_ALIKES))
    ]
    return tokens == [("NAME", text)] and text not in _CONSTANTS


def _one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
