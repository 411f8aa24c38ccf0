"""Converts a hologram's attributes to and from the plain values that GraphML can hold.

Terms are written in the rule language. A name that it cannot spell, such as `⊙O`, is a JSON string.
"""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from hgrdsl.readers.python import problem_from_values
from hgrdsl.runtime.errors import ProblemError
from hgrdsl.runtime.ir.terms import Call, Term, head_of, names_in, rename
from hgrdsl.runtime.ir.theorem import BUNDLED
from hgrdsl.runtime.text.notation import source_text

_JSON_STRING = r'"(?:\\.|[^"\\])*"'
_CLAIM = "prove "


def flattened(attributes: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _flat(key, value) for key, value in attributes.items() if value is not None}


def restored(attributes: Mapping[str, Any]) -> dict[str, Any]:
    """Undoes `flattened`. A value that is not text is kept as it is."""
    return {
        key: _restore(key, value) if isinstance(value, str) else value
        for key, value in attributes.items()
    }


def _flat(key: str, value: Any) -> Any:
    if key == "points":
        return _points_text(value)
    if key == "pairings":
        return "; ".join(f"{how} {_points_text(p)} / {_points_text(q)}" for how, p, q in value)
    if key == "statements":
        return "; ".join(map(_term_text, value))
    if key == "target" and head_of(value) == "and":
        return _CLAIM + " and ".join(map(_term_text, value.args))
    return _term_text(value) if key == "target" or key.startswith("exact_") else value


def _restore(key: str, text: str) -> Any:
    if key == "points":
        return _points(text)
    if key == "pairings":
        halves = [_points(half) for half in re.findall(rf'(?:{_JSON_STRING}|[^";/])+', text)]
        return [(p[0], p[1:], q) for p, q in zip(halves[::2], halves[1::2], strict=True)]
    if key == "statements":
        return _parsed("givens", text)
    if key == "target" and text.startswith(_CLAIM):
        return _parsed("prove", text.removeprefix(_CLAIM))[0]
    return _parsed("find", text)[0] if key == "target" or key.startswith("exact_") else text


def _points_text(names: tuple[str, ...]) -> str:
    bare = [name for name in names if re.fullmatch(r'[^ ";/]+', name) and name.isprintable()]
    return " ".join(name if name in bare else _quoted(name) for name in names)


def _points(text: str) -> tuple[str, ...]:
    words = re.findall(rf"{_JSON_STRING}|\S+", text)
    return tuple(json.loads(word) if word[0] == '"' else word for word in words)


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=not name.isprintable())


def _term_text(term: Term) -> str:
    return source_text(rename(term, {n: _quoted(n) for n in names_in(term) if not _is_spelt(n)}))


@lru_cache(maxsize=1024)
def _is_spelt(name: str) -> bool:
    """Whether the rule language reads the name as itself."""
    try:
        return problem_from_values("", find=name).target == name
    except ProblemError:
        return False


def _parsed(part: str, text: str) -> tuple[Term, ...]:
    """`part` is `givens`, `find` or `prove`. Names that the parser would refuse get aliases."""
    aliases: dict[str, str] = {}
    prefix = "q" * (1 + max(map(len, re.findall("q+", text)), default=0))

    def alias(found: re.Match[str]) -> str:
        name = json.loads(found[0]) if found[0][0] == '"' else found[0]
        return aliases.setdefault(name, f"{prefix}{len(aliases)}")

    source: Any = re.sub(rf"{_JSON_STRING}|{BUNDLED}\w+", alias, text)
    problem = problem_from_values("", **{part: source})
    names = {alias: name for name, alias in aliases.items()}

    def unaliased(term: Term) -> Term:
        if isinstance(term, Call):
            return Call(names.get(term.head, term.head), tuple(map(unaliased, term.args)))
        return rename(term, names)

    terms = [g.statement for g in problem.givens] if problem.target is None else [problem.target]
    return tuple(map(unaliased, terms))
