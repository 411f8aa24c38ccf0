"""The driver: compiles source files into a pool."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from hgrdsl.compiler.checked import CheckedTheorem, Library
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.lowering.planner import make_plan
from hgrdsl.compiler.lowering.symmetry import certificate, find_symmetry
from hgrdsl.compiler.lowering.templates import lower
from hgrdsl.compiler.semantics import lints
from hgrdsl.compiler.semantics.checker import check_theorem
from hgrdsl.compiler.semantics.definitions import DefinitionTable
from hgrdsl.compiler.source import Source
from hgrdsl.compiler.syntax.parser import parse_library
from hgrdsl.compiler.syntax.tree import DefinitionSyntax, TheoremSyntax
from hgrdsl.runtime.analytic.formulas import subject_of
from hgrdsl.runtime.closure.placing import can_place
from hgrdsl.runtime.closure.rules import OutsideTheClosureError, rule_of
from hgrdsl.runtime.ir.terms import Loop, Term, head_of
from hgrdsl.runtime.ir.theorem import Definition, Pool, Theorem
from hgrdsl.runtime.ir.vocabulary import COMPARISONS
from hgrdsl.runtime.primitives.registry import RESERVED
from hgrdsl.runtime.text.notation import source_text

D = TypeVar("D", TheoremSyntax, DefinitionSyntax)


def compile_library(
    sources: Sequence[Source], report: Report, base: Library | None = None
) -> Library:
    """With `base`, the bundled sources already compiled, gives just a layer of the user's."""
    wanted = [source for source in sources if base is None or not source.bundled]
    declarations = [found for source in wanted for found in parse_library(source, report)]
    definitions = [found for found in declarations if isinstance(found, DefinitionSyntax)]
    theorems = [found for found in declarations if isinstance(found, TheoremSyntax)]
    if base and any(found.name.text in base.definitions for found in definitions):
        return compile_library(sources, report)  # the bundled theorems need the old one renamed
    inherited = base or Library(Pool(), {}, {}, {})

    table = DefinitionTable(*_by_name(definitions, "definition", (), report), inherited, report)
    bundled, own = _by_name(theorems, "theorem", inherited.theorems, report)
    visible = own | {name: syntax for name, syntax in bundled.items() if name not in own}
    written = [
        theorem
        for syntax in visible.values()
        if (theorem := check_theorem(syntax, table.scope(syntax.name.at.source.bundled), report))
    ]
    checked = {t.name: t for t in table.theorems() if t.name not in inherited.theorems}
    checked = {theorem.name: theorem for theorem in written} | checked
    pool = Pool(tuple(compile_theorem(t, table.compiled) for t in checked.values()), table.compiled)

    certificates = {name: key for name, key in inherited.certificates.items() if name not in own}
    for theorem in sorted(written, key=lambda theorem: not theorem.at.source.bundled):
        certificates[theorem.name] = certificate(theorem, table.compiled)
    lints.warn_of_duplicates({**inherited.theorems, **checked}, certificates, report)
    for theorem, compiled in zip(written, pool, strict=False):
        lints.warn_of_unused_names(theorem, report)
        lints.warn_of_repeated_premises(theorem, report)
        if compiled.is_on_axes:
            _require_a_subject(theorem, compiled, report)
            continue
        lints.warn_of_disconnection(theorem, compiled.plan, report)
        if compiled.is_on_any_points:
            _require_a_rule(theorem, compiled, pool, report)
    own_definitions = {k: d for k, d in table.checked.items() if k not in inherited.definitions}
    return Library(pool, checked, own_definitions, certificates, frozenset(own) if base else None)


def compile_theorem(theorem: CheckedTheorem, definitions: Mapping[str, Definition]) -> Theorem:
    conclusions = theorem.expansion + theorem.equations
    symmetry = find_symmetry(theorem, definitions)
    return Theorem(
        name=theorem.name,
        title=theorem.title,
        cost=theorem.cost,
        proving=bool(theorem.expansion),
        sorts={**theorem.sorts, **theorem.new_sorts},
        premises=theorem.pattern,
        constraints=tuple(c for c in theorem.constraints if head_of(c) != "not"),
        visual=theorem.visual,
        constructed=theorem.constructed,
        making=theorem.making(),
        expansion=tuple(term for term in conclusions if not _is_comparison(term)),
        templates=tuple(lower(term) for term in conclusions if _is_comparison(term)),
        sentence=theorem.sentence,
        symmetries=tuple(tuple(renaming.values()) for renaming in symmetry.renamings),
        plan=make_plan(theorem, symmetry),
        definition=theorem.definition,
    )


def _require_a_rule(checked: CheckedTheorem, theorem: Theorem, pool: Pool, report: Report) -> None:
    try:
        rule = rule_of(theorem, pool.definitions)
    except OutsideTheClosureError as error:
        message = f"a theorem with `points` cannot have `{source_text(error.part)}`"
        hint = "it may add one point, and speak of points, lines, circles and linear equations"
        report.error("misplaced", message, checked.places.get(error.part, checked.at), hint)
        return
    for point in theorem.constructed:
        if not can_place(point, rule.conclusions):
            hint = "two of its statements must each put it on a line or a circle"
            report.error("misplaced", f"nothing says just where `{point}` is", checked.at, hint)


def _require_a_subject(checked: CheckedTheorem, theorem: Theorem, report: Report) -> None:
    if subject_of(theorem) is None:
        message = "a theorem with `axes` must say what one statement or one measure comes to"
        hint = "it has only equations, and beside `center` one relation that binds all its names"
        report.error("misplaced", message, checked.at, hint)


def _is_comparison(term: Term) -> bool:
    return head_of(term.body if isinstance(term, Loop) else term) in COMPARISONS


def _by_name(
    declarations: list[D], kind: str, inherited: Collection[str], report: Report
) -> tuple[dict[str, D], dict[str, D]]:
    """The bundled declarations, and the user's."""
    bundled: dict[str, D] = {}
    own: dict[str, D] = {}
    for declaration in declarations:
        name, at = declaration.name.text, declaration.name.at
        peers = bundled if at.source.bundled else own
        if kind == "definition" and name.lower() in RESERVED:
            report.error("duplicate-name", f"`{name}` is built in", at, "choose another name")
        elif name in peers:
            hint = f"the first is at {peers[name].name.at}"
            report.error("duplicate-name", f"there is already a {kind} `{name}`", at, hint)
        else:
            peers[name] = declaration
    for name in own.keys() & {*bundled, *inherited}:
        report.warn(
            "shadows", f"`{name}` shadows the bundled {kind} of that name", own[name].name.at
        )
    return bundled, own
