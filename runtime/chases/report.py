"""Makes a result of a replay."""

from dataclasses import replace
from functools import partial

from hgrdsl.runtime.chases.configuration import Configuration
from hgrdsl.runtime.chases.narration import Narrator
from hgrdsl.runtime.chases.replay import Replay
from hgrdsl.runtime.closure.setting import Hypothesis, Setting
from hgrdsl.runtime.ir.constants import constant_value
from hgrdsl.runtime.ir.problem import Given, Problem
from hgrdsl.runtime.ir.terms import Call, Term, call, names_in, rename
from hgrdsl.runtime.ir.vocabulary import is_layout
from hgrdsl.runtime.results.evidence import Certifier, Evidence
from hgrdsl.runtime.results.result import CHASING, Result, Status, Step, chains_of, step_of
from hgrdsl.runtime.results.working import Working
from hgrdsl.runtime.text.findings import finding, has_decimals
from hgrdsl.runtime.text.notation import source_text, statement_line, textbook
from hgrdsl.runtime.text.numbers import exact_text

_ANY_FIGURE = "the proof holds in every configuration, for points in general position"
_THIS_FIGURE = "the proof is for the configuration of its figure"
_HALVED = "where an angle is divided, the figure chooses which of its parts is meant"


def shown_names(setting: Setting) -> dict[str, str]:
    """A construction's points are written in lower case, in which `oatama` would name an angle."""
    capitals = {name: name[0].upper() + name[1:] for name in setting.points}
    is_safe = setting.setup.problem.clauses and len({*capitals.values()}) == len(capitals)
    return capitals if is_safe else {name: name for name in setting.points}


def blank_result(setting: Setting) -> Result:
    """A result that has only what is needed to show the problem."""
    setup, names = setting.setup, shown_names(setting)
    assert setup.resolved.target is not None
    target, problem = rename(setup.resolved.target, names), _as_shown(setting)
    definitions = setup.pool.definitions_in([*(g.statement for g in problem.givens), target])
    line = statement_line(target, definitions) if problem.claim else textbook(target)
    working = Working(replace(problem, target=target), definitions, line)
    return Result(id=problem.id, status=Status.STUCK, target=source_text(line), working=working)


def solved_result(replay: Replay, value: Term | None) -> Result:
    """`value` is that of a target to find."""
    setting, names = replay.setting, shown_names(replay.setting)
    blank, narrator = blank_result(setting), Narrator(replay, lambda name: names.get(name, name))
    assert blank.working is not None
    places = {names.get(name, name): (at.real, at.imag) for name, at in replay.positions.items()}
    givens = _given_lines(setting, narrator)
    statements = (
        term for step in narrator.steps for s in (*step.folded, step) for term in s.statements
    )
    working = replace(
        blank.working,
        problem=replace(blank.working.problem, positions={n: places[n] for n in names.values()}),
        definitions={**blank.working.definitions, **setting.setup.pool.definitions_in(statements)},
        givens=givens,
        steps=tuple(narrator.steps),
        chains=narrator.closing,
        conclusion=blank.working.target,
        constructed={name: at for name, at in places.items() if name not in names.values()},
        is_modelled=True,
        evidence=Evidence(partial(_certifier, replay)),
    )
    cases = Configuration(replay).cases(names) + [_HALVED] * narrator.divides
    if setting.setup.problem.clauses:
        cases.insert(0, _THIS_FIGURE if cases else _ANY_FIGURE)
    written = {shown: name for name, shown in names.items()}
    result = replace(
        blank,
        status=Status.SOLVED,
        method=CHASING,
        givens=tuple(sorted(map(source_text, givens))),
        steps=tuple(_with_names(step_of(step), written) for step in narrator.steps),
        chains=chains_of(narrator.closing),
        cases=tuple(cases),
        figure={name: (at.real, at.imag) for name, at in replay.positions.items()},
        working=working,
    )
    if value is None:
        return result
    assert working.problem.target is not None
    answer = constant_value(value)
    decimals = has_decimals(given.statement for given in working.problem.givens)
    conclusion = finding(working.problem.target, answer, None, decimals)
    working = replace(working, answer=answer, conclusion=conclusion)
    return replace(result, value=float(answer), exact=exact_text(answer), working=working)


def _as_shown(setting: Setting) -> Problem:
    """With no drawing, since a model takes its place, and with a name for each center."""
    problem, names = setting.setup.problem.assuming(()), shown_names(setting)
    givens = [replace(g, statement=rename(g.statement, names)) for g in problem.givens]
    givens += (Given(statement, "") for statement in _new_centers(setting))
    return replace(problem, givens=tuple(givens), positions={}, pictured=False, clauses=())


def _new_centers(setting: Setting) -> list[Call]:
    named = setting.setup.resolved.sorts
    return [call("center", point, w) for w, point in setting.centers.items() if point not in named]


def _given_lines(setting: Setting, narrator: Narrator) -> tuple[Term, ...]:
    """Those that the steps use, and for a construction, those that make the points of these."""
    used = {
        g
        for fact in narrator.used
        if isinstance(fact.reason, Hypothesis)
        for g in fact.reason.givens
    }.union(setting.target_givens)
    for clause in reversed(setting.setup.problem.clauses):
        spoken_of = names_in(setting.target, *(given.statement for given in used))
        if {*clause.made} & {*spoken_of}:
            used.update(
                h.givens[0] for h in setting.hypotheses if h.givens[0].place == clause.place
            )
    written = enumerate(setting.setup.problem.givens)
    order = {(given.place, given.statement): index for index, given in written}
    kept = [h for h in setting.hypotheses if h.givens[0] in used and not _is_bare(h.statement)]
    kept.sort(
        key=lambda hypothesis: order.get(
            (hypothesis.givens[0].place, hypothesis.givens[0].statement), len(order)
        )
    )
    bound = {p for step in narrator.steps for s in (*step.folded, step) for p in s.places.values()}
    needed = (s for s in _new_centers(setting) if s.args[0] in {*bound, *names_in(setting.target)})
    centers = (statement_line(statement, {}) for statement in needed)
    return tuple(dict.fromkeys((*map(narrator.given_line, kept), *centers)))


def _is_bare(statement: Term) -> bool:
    return is_layout(statement) and statement_line(statement, {}) == source_text(statement)


def _with_names(step: Step, written: dict[str, str]) -> Step:
    binding = {name: written.get(point, point) for name, point in step.binding.items()}
    return replace(
        step, binding=binding, folded=tuple(_with_names(s, written) for s in step.folded)
    )


def _certifier(replay: Replay) -> Certifier:
    from hgrdsl.runtime.chases.certifier import ChaseCertifier

    return ChaseCertifier(replay)
