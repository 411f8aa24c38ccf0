"""The driver: compiles source files into a pool."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import hgrdsl.theorems
from hgrdsl.compiler.checked import CheckedDefinition, CheckedTheorem
from hgrdsl.compiler.checker import check_theorem
from hgrdsl.compiler.definitions import DefinitionTable
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.parser import parse_library
from hgrdsl.compiler.planner import make_plan
from hgrdsl.compiler.source import Source, UnreadableFileError, read_source
from hgrdsl.compiler.symmetry import find_symmetry
from hgrdsl.compiler.syntax import DefinitionSyntax, TheoremSyntax
from hgrdsl.compiler.templates import lower
from hgrdsl.runtime.terms import Loop, Term, head_of
from hgrdsl.runtime.theorem import Definition, Pool, Theorem
from hgrdsl.runtime.vocabulary import BUILT_IN, COMPARISONS

D = TypeVar("D", TheoremSyntax, DefinitionSyntax)


@dataclass(frozen=True)
class Library:
    """A pool, with the checked forms that tools need. Whatever has errors is left out."""

    pool: Pool
    theorems: Mapping[str, CheckedTheorem]
    definitions: Mapping[str, CheckedDefinition]


def compile_library(sources: Sequence[Source], report: Report) -> Library:
    declarations = [found for source in sources for found in parse_library(source, report)]
    definitions = [found for found in declarations if isinstance(found, DefinitionSyntax)]
    theorems = [found for found in declarations if isinstance(found, TheoremSyntax)]

    table = DefinitionTable(*_by_name(definitions, "definition", report), report)
    bundled, own = _by_name(theorems, "theorem", report)
    # At equal cost a user's theorem comes first, so that it is seen at work.
    visible = own | {name: syntax for name, syntax in bundled.items() if name not in own}
    checked = [
        theorem
        for syntax in visible.values()
        if (theorem := check_theorem(syntax, table.scope(syntax.name.at.source.bundled), report))
    ]
    checked += table.theorems(checked)

    compiled = tuple(compile_theorem(theorem, table.compiled) for theorem in checked)
    warnings = tuple(found.headline() for found in report.diagnostics() if found.code == "shadows")
    pool = Pool(compiled, table.compiled, warnings)
    return Library(pool, {theorem.name: theorem for theorem in checked}, table.checked)


def compile_theorem(theorem: CheckedTheorem, definitions: Mapping[str, Definition]) -> Theorem:
    conclusions = theorem.expansion + theorem.equations
    symmetry = find_symmetry(theorem, definitions)
    return Theorem(
        name=theorem.name,
        title=theorem.title,
        cost=theorem.cost,
        proving=bool(theorem.expansion),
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
    )


def gather_sources(paths: Iterable[Path], bundled: bool) -> tuple[list[Source], list[Source]]:
    """Returns all the sources to compile, and those of them that the paths named.

    A named file that is a copy of a bundled one takes that one's place, and shadows nothing.
    """
    folder = Path(hgrdsl.theorems.__file__).parent
    library = [read_source(path, bundled=True) for path in _hgm_files(folder)] if bundled else []
    copies = {source.text: index for index, source in enumerate(library)}
    named = []
    files = {file.resolve(): file for path in paths for file in _hgm_files(path)}
    for file in files.values():
        source = read_source(file)
        if source.text in copies:
            source = library[copies[source.text]] = Source(source.name, source.text, bundled=True)
        named.append(source)
    return library + [source for source in named if not source.bundled], named


def _hgm_files(path: Path) -> list[Path]:
    if not path.exists():
        raise UnreadableFileError(f"{path}: no such file or folder")
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() == ".hgm" and file.is_file())
    # Hidden folders hold environments and editors' copies, and hidden files their droppings.
    return sorted(f for f in found if not any(p.startswith(".") for p in f.relative_to(path).parts))


def _is_comparison(term: Term) -> bool:
    return head_of(term.body if isinstance(term, Loop) else term) in COMPARISONS


def _by_name(declarations: list[D], kind: str, report: Report) -> tuple[dict[str, D], dict[str, D]]:
    """The bundled declarations, and the user's."""
    bundled: dict[str, D] = {}
    own: dict[str, D] = {}
    for declaration in declarations:
        name, at = declaration.name.text, declaration.name.at
        peers = bundled if at.source.bundled else own
        if kind == "definition" and (name in BUILT_IN or name in ("sum", "pi")):
            report.error("duplicate-name", f"`{name}` is built in", at, "choose another name")
        elif name in peers:
            mend = f"the first is at {peers[name].name.at}"
            report.error("duplicate-name", f"there is already a {kind} `{name}`", at, mend)
        else:
            peers[name] = declaration
    for name in own.keys() & bundled.keys():
        report.warn(
            "shadows", f"`{name}` shadows the bundled {kind} of that name", own[name].name.at
        )
    return bundled, own
