"""Makes a result of a derivation."""

from dataclasses import replace
from functools import partial

from hgrdsl.runtime.algebra.systems.solution import Solution
from hgrdsl.runtime.analytic.derivation import Derivation
from hgrdsl.runtime.analytic.narration import Narrator
from hgrdsl.runtime.ir.problem import Given
from hgrdsl.runtime.ir.terms import call, names_in
from hgrdsl.runtime.ir.vocabulary import is_layout
from hgrdsl.runtime.primitives.signatures import Sort
from hgrdsl.runtime.results.evidence import Certifier, Evidence
from hgrdsl.runtime.results.result import COORDINATES, Result, Status, step_of
from hgrdsl.runtime.text.findings import finding
from hgrdsl.runtime.text.layout import layout_lines
from hgrdsl.runtime.text.notation import line_text, source_text, statement_line
from hgrdsl.runtime.text.numbers import TOO_LONG, exact_text, is_unwieldy, simplest

ENCLOSED = "no exact form was found: the value is certified within a narrow interval, and rounded"
SPECIAL_CASE = "the value is derived in one position, and measures the same to 60 digits in another"


def solved_result(blank: Result, derivation: Derivation, solution: Solution) -> Result:
    statements, working = derivation.statements, blank.working
    resolved, definitions = statements.setup.resolved, statements.setup.pool.definitions
    assert working is not None
    narrator, answer = Narrator(derivation, solution), simplest(solution.value)
    placed = {name: derivation.frame.placement[name] for name in statements.points}
    positions = {name: (at.real + 0.0, at.imag + 0.0) for name, at in placed.items()}
    centers = [call("center", point, circle) for circle, point in statements.centers.items()]
    terms = [term for step in narrator.steps for s in (*step.folded, step) for term in s.statements]
    spoken = [center for center in centers if center.args[0] in names_in(*terms)]
    worded = (statement_line(g, definitions) for g in narrator.givens if not is_layout(g))
    givens = dict(sorted((source_text(line), line) for line in worded))
    new = (Given(center, "") for center in centers if center.args[0] not in resolved.sorts)
    problem = working.problem.assuming(())
    problem = replace(problem, givens=(*problem.givens, *new), positions=positions, pictured=False)
    found = finding(derivation.sought, answer, None, statements.has_decimals)
    warnings = [ENCLOSED if derivation.target in solution.balls else TOO_LONG] * is_unwieldy(answer)
    if derivation.rounded:
        stated = line_text(statement_line(derivation.rounded, definitions))
        warnings.append(f"{stated} is taken as rounded, as the other givens nearly imply it")
    return replace(
        blank,
        status=Status.SOLVED,
        method=COORDINATES,
        value=None if problem.claim else float(answer),
        exact=None if problem.claim else exact_text(answer),
        givens=tuple(givens),
        steps=tuple(map(step_of, narrator.steps)),
        cases=(SPECIAL_CASE,) * bool(derivation.taken),
        warnings=tuple(warnings),
        figure={name: positions[name] for name in resolved.named(Sort.POINT)},
        working=replace(
            working,
            problem=problem,
            definitions={**working.definitions, **statements.setup.pool.definitions_in(terms)},
            givens=(*layout_lines([*narrator.givens, *spoken]), *givens.values()),
            steps=tuple(narrator.steps),
            conclusion=working.target if problem.claim else found,
            is_modelled=True,
            evidence=Evidence(partial(_certifier, derivation, solution)),
            answer=None if problem.claim else answer,
        ),
    )


def _certifier(derivation: Derivation, solution: Solution) -> Certifier:
    from hgrdsl.runtime.analytic.certifier import SystemCertifier

    return SystemCertifier(derivation, solution)
