"""Breaks each bundled theorem in several ways, and gives each copy to the search and to the prover.

A mutant that one refutes and the other proves is a fault. One that neither settles counts as true
only if it is trivial or mutation_survivors.toml says why. Any other counts as a miss.
"""

import sys
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.loading import load_library, with_bundled
from hgrdsl.compiler.lowering.canonical import canonical
from hgrdsl.compiler.verification.checks import written_in
from hgrdsl.compiler.verification.counterexamples import refute
from hgrdsl.compiler.verification.verdicts import judge, prove
from hgrdsl.compiler.verification.witnesses import Verdict
from hgrdsl.runtime.ir.terms import Call, Loop, Term, head_of
from hgrdsl.runtime.ir.theorem import Definition
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.text.notation import source_text

EXPLANATIONS = Path(__file__).with_name("mutation_survivors.toml")
MOST_OF_A_KIND = 4
TARGET = 0.98
OUTCOMES = ("refuted", "proved", "explained", "missed", "FAULT")

Edit = Callable[[Term], Iterator[Term]]


def edited(term: Term, edit: Edit) -> Iterator[Term]:
    """Each term that differs from this one by one edit, anywhere in it."""
    yield from edit(term)
    if isinstance(term, Loop):
        yield from (Loop(body, term.runs) for body in edited(term.body, edit))
    elif isinstance(term, Call):
        for index, arg in enumerate(term.args):
            for new in edited(arg, edit):
                yield Call(term.head, (*term.args[:index], new, *term.args[index + 1 :]))


def other_constant(term: Term) -> Iterator[Term]:
    if isinstance(term, Fraction):
        yield from (term + 1, term - 1)


def other_sign(term: Term) -> Iterator[Term]:
    if isinstance(term, Call) and term.head in ("+", "-"):
        yield Call("+" if term.head == "-" else "-", term.args)
    elif isinstance(term, Call) and term.head == "<":
        yield Call("<", term.args[::-1])


def other_point(points: list[str]) -> Edit:
    def edit(term: Term) -> Iterator[Term]:
        for index, arg in enumerate(term.args if isinstance(term, Call) else ()):
            for point in points if arg in points else ():
                if isinstance(term, Call) and point not in term.args:
                    yield Call(term.head, (*term.args[:index], point, *term.args[index + 1 :]))

    return edit


def mutants(theorem: CheckedTheorem) -> Iterator[tuple[str, str, CheckedTheorem]]:
    """Each mutant's kind, a description of it, and the theorem that it makes."""
    sorts = {**theorem.sorts, **theorem.new_sorts}
    named = [name for name, sort in sorts.items() if sort is Sort.POINT]
    for kind in ("constant", "sign", "point"):
        found = []
        for block in ("expansion", "equations"):
            terms = getattr(theorem, block)
            for index, term in enumerate(terms):
                runs = term.runs if isinstance(term, Loop) else ()
                points = [*named, *(c for run in runs for c in run.corners)]
                edit = {"constant": other_constant, "sign": other_sign}.get(kind) or other_point(
                    points
                )
                for new in edited(term, edit):
                    changed = {block: (*terms[:index], new, *terms[index + 1 :])}
                    found.append((kind, source_text(new), replace(theorem, **changed)))
        yield from Random(theorem.name).sample(found, min(len(found), MOST_OF_A_KIND))
    for kind, block in (("constraint", "constraints"), ("visual", "visual")):
        terms = getattr(theorem, block)
        # The pairs of one chain, such as a = b = c, go together. The search ignores `not`.
        for at in dict.fromkeys(theorem.places[term] for term in terms if head_of(term) != "not"):
            dropped = [term for term in terms if theorem.places[term] == at]
            changed = {block: tuple(term for term in terms if term not in dropped)}
            yield kind, f"without {source_text(dropped[0])}", replace(theorem, **changed)


def why_trivial(mutant: CheckedTheorem) -> str | None:
    if any(map(is_identity, mutant.equations)):
        return "both sides are the same measure"
    if not mutant.equations and all(head_of(term) == "segment" for term in mutant.expansion):
        return "any two points may be joined"
    return None


def is_identity(term: Term) -> bool:
    body = term.body if isinstance(term, Loop) else term
    return head_of(body) == "=" and len({canonical(side, {}) for side in body.args}) == 1


def outcome_of(mutant: CheckedTheorem, definitions: Mapping[str, Definition]) -> str:
    if refute(mutant, definitions).failed is None:
        return judge(mutant, definitions).name
    with np.errstate(all="ignore"):
        return "FAULT" if prove(mutant, definitions, Verdict(1)).name == "proved" else "refuted"


def main() -> None:
    sources = with_bundled([])
    library = load_library(sources, Report())
    explanations = tomllib.loads(EXPLANATIONS.read_text(encoding="utf-8"))
    every = [mutant for theorem in written_in(library, sources) for mutant in mutants(theorem)]
    settle = partial(outcome_of, definitions=dict(library.pool.definitions))
    counts: Counter[tuple[str, str]] = Counter()
    with Pool(int(sys.argv[1]) if sys.argv[1:] else None) as pool:
        outcomes = pool.imap(settle, [mutant for _, _, mutant in every])
        for (kind, change, mutant), outcome in zip(every, outcomes, strict=True):
            why = explanations.get(mutant.name, {}).get(change) or why_trivial(mutant)
            if outcome == "tested":
                outcome = "explained" if why else "missed"
            if outcome != "refuted":
                print(f"{outcome}: {mutant.name}: {change}", flush=True)
            counts.update([(kind, outcome), ("all", outcome)])

    print(f"\n{'mutation':<12}" + "".join(f"{outcome:>10}" for outcome in OUTCOMES))
    for kind in ("constant", "sign", "point", "constraint", "visual", "all"):
        print(f"{kind:<12}" + "".join(f"{counts[kind, outcome]:10}" for outcome in OUTCOMES))
    share = counts["all", "refuted"] / (counts["all", "refuted"] + counts["all", "missed"])
    print(f"\n{share:.1%} of the mutants that may be false were refuted")
    sys.exit(share < TARGET or counts["all", "FAULT"] > 0)


if __name__ == "__main__":
    main()
