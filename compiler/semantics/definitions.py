"""Named definitions: which one a name means, and the theorems that give each its meaning.

A definition reads both ways. Where it is stated, its body follows; where its body holds, it is
recognised. Bundled theorems keep the bundled definitions even where a user's shadow them, since
they are only true of those.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from hgrdsl.compiler.checked import CheckedDefinition, CheckedTheorem, Library
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.lowering.symmetry import find_symmetry
from hgrdsl.compiler.semantics.checker import check_definition, is_relation
from hgrdsl.compiler.semantics.measures import check_measure
from hgrdsl.compiler.syntax.tree import Apply, DefinitionSyntax
from hgrdsl.runtime.ir.renaming import own_key
from hgrdsl.runtime.ir.terms import Call, Loop, Term, calls_in, names_in
from hgrdsl.runtime.ir.theorem import BUNDLED, OWN, Definition


class DefinitionTable:
    def __init__(
        self,
        bundled: Mapping[str, DefinitionSyntax],
        own: Mapping[str, DefinitionSyntax],
        inherited: Library,
        report: Report,
    ) -> None:
        self.compiled = dict(inherited.pool.definitions)
        self.checked = dict(inherited.definitions)
        self._report = report
        self._bundled_keys = {
            name.removeprefix(OWN): BUNDLED * (name in own) + name
            for name in (*self.checked, *bundled)
        }
        self._own_keys = self._bundled_keys | {name: own_key(name) for name in own}
        self._unchecked = {self._bundled_keys[name]: found for name, found in bundled.items()}
        self._unchecked |= {own_key(name): found for name, found in own.items()}
        self.measures = {key for key, found in self.compiled.items() if found.formula is not None}
        self.measures |= {key for key, found in self._unchecked.items() if found.formula}
        self._under_way: list[str] = []
        for key in list(self._unchecked):
            self._compile(key)

    def scope(self, bundled: bool) -> "_Scope":
        return _Scope(self, self._bundled_keys if bundled else self._own_keys)

    def resolve(self, key: str, use: Apply) -> Definition | None:
        if key in self._under_way:
            cycle = " -> ".join([*self._under_way[self._under_way.index(key) :], key])
            self._report.error("circular-definition", f"a definition uses itself: {cycle}", use.at)
        return self._compile(key)

    def theorems(self) -> list[CheckedTheorem]:
        """What follows from each definition, and the recognition of each."""
        relations = [found for key, found in self.checked.items() if key not in self.measures]
        consequences = [theorem for found in relations for theorem in _consequences(found)]
        return consequences + [_recognition(found) for found in relations]

    def _compile(self, key: str) -> Definition | None:
        if syntax := self._unchecked.pop(key, None):
            self._under_way.append(key)
            scope = self.scope(syntax.name.at.source.bundled)
            check = check_measure if syntax.formula else check_definition
            if checked := check(syntax, key, scope, self._report):
                self.checked[key] = checked
                self.compiled[key] = self._signature(checked)
            self._under_way.pop()
        return self.compiled.get(key)

    def _signature(self, definition: CheckedDefinition) -> Definition:
        parameters, body = definition.parameters, definition.body
        sorts = tuple(body.sorts[name] for name in parameters)
        if body.name in self.measures:  # it is written out wherever symmetry matters
            in_order = (tuple(range(len(parameters))),)
            return Definition(body.name, parameters, body.equations, sorts, in_order, False, "")
        symmetry = find_symmetry(body, self.compiled)
        orders = {
            tuple(parameters.index(renaming[name]) for name in parameters)
            for renaming in symmetry.renamings
            if all(renaming[name] in parameters for name in parameters)
        }
        return Definition(
            body.name,
            parameters,
            body.statements(),
            sorts,
            tuple(sorted(orders)),
            symmetry.reversible,
            body.sentence,
        )


@dataclass(frozen=True)
class _Scope:
    table: DefinitionTable
    keys: Mapping[str, str]

    def names(self) -> Sequence[str]:
        return list(self.keys)

    def measures(self) -> Sequence[str]:
        return [name for name, key in self.keys.items() if key in self.table.measures]

    def resolve(self, use: Apply) -> Definition | None:
        return self.table.resolve(self.keys[use.head], use)


def _recognition(definition: CheckedDefinition) -> CheckedTheorem:
    body = definition.body
    stated = Call(body.name, definition.parameters)
    name = f"{body.name.removeprefix(OWN)}.recognition"
    return replace(body, name=name, expansion=(stated,), definition=body.name)


def _consequences(definition: CheckedDefinition) -> Iterator[CheckedTheorem]:
    """Those that need a centre make a second theorem, so that a circle with none gets the rest."""
    body, parameters = definition.body, definition.parameters
    stated = Call(body.name, parameters)
    facts = [t for t in body.pattern + body.constraints if not _has_alternatives(t)]
    plain = [fact for fact in facts if set(names_in(fact)) <= set(parameters)]
    at_centre = [fact for fact in facts if fact not in plain]
    centres = tuple(t for t in at_centre if isinstance(t, Call) and t.head == "center")
    for suffix, pattern, conclusions in (
        ("meaning", (stated,), plain),
        ("meaning_at_center", (stated, *centres), [t for t in at_centre if t not in centres]),
    ):
        if conclusions:
            relations = [
                t for t in conclusions if is_relation(t.body if isinstance(t, Loop) else t)
            ]
            yield replace(
                body,
                name=f"{body.name.removeprefix(OWN)}.{suffix}",
                sorts={name: body.sorts[name] for name in names_in(*pattern)},
                pattern=pattern,
                constraints=(),
                visual=(),
                expansion=tuple(relations),
                equations=tuple(term for term in conclusions if term not in relations),
                cost=0,
                definition=body.name,
            )


def _has_alternatives(term: Term) -> bool:
    return any(part.head == "or" for part in calls_in(term))
