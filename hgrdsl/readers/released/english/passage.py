"""A partly parsed text, and the notation of the rules that rewrite it.

In a pattern, `a|b` is a choice of words, `_` joins words into one choice, and `?` makes an element
optional. `(a|b)` hands the word to the rule, `{kind}` hands it an item, and `{kind+}` a list of
items. An element that begins with `>` or `<` must come next or before, and stays where it is. With
`!` it must not come next.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import groupby
from string import ascii_uppercase
from typing import Any, NamedTuple

from hgrdsl.readers.formal.context import split_points

_ITEM = re.compile(r"‹\w+:(\d+)›")
_OPERAND = r"‹(?:value|number|letter|segment|angle|arc):\d+› "
_PIECE = rf"(?:{_OPERAND}|‹sign:\d+› )"
_RUNS = {
    "{arithmetic}": rf"(?:{_PIECE}|\( (?:{_PIECE}|\( {_PIECE}+\) )+\) )+",
    "{equation}": rf"{_OPERAND}(?:= {_OPERAND})+",
}


class Item(NamedTuple):
    """A phrase that has been understood."""

    kind: str
    form: str
    words: str = ""


class Unused(NamedTuple):
    """A run of words that is in no statement."""

    words: str
    has_a_value: bool
    touches_a_statement: bool


DONE = (Item("fact", ""),)
"""A placeholder for words that a rule has consumed."""
Outcome = Item | Iterable[Item | str] | None
"""What takes the place of the matched tokens. `None` leaves them alone."""


@dataclass(frozen=True)
class Rule:
    pattern: str
    build: Callable[..., Outcome]

    @property
    def words(self) -> list[str]:
        return re.findall(r"[a-z]{2,}", re.sub(r"\{[^}]*\}", "", self.pattern))


class Rules(list[Rule]):
    def add(self, *patterns: str) -> Callable[[Callable[..., Outcome]], Callable[..., Outcome]]:
        def register(build: Callable[..., Outcome]) -> Callable[..., Outcome]:
            self.extend(Rule(pattern, build) for pattern in patterns)
            return build

        return register


class Passage:
    def __init__(self, tokens: list[str], has_diagram: bool) -> None:
        self._has_diagram = has_diagram
        self._spare = [name for name in ascii_uppercase if name not in "".join(tokens)]
        self.forms: list[str] = []
        self.shapes: list[Item] = []
        """The polygons and circles that have been named, for "it" and "the triangle" to mean."""
        self._items: list[Item] = []
        self._text = (
            "".join(f" {self._token(_first_reading(token))}" for token in [".", *tokens]) + " "
        )

    def state(self, head: str, *parts: Item | str) -> list[Item]:
        """Adds a form, and returns the placeholder for its words."""
        self.forms.append(form(head, *parts))
        return [Item("fact", self.forms[-1])]

    def rewrite(self, rule: Rule) -> None:
        elements = rule.pattern.split()
        handed = [element for element in elements if element[0] in "({" and len(element) > 1]

        def replacement(found: re.Match[str]) -> str:
            arguments = map(self._argument, handed, found.groups())
            outcome = rule.build(self, *arguments)
            if outcome is None:
                return found[0]
            parts = [outcome] if isinstance(outcome, Item) else outcome
            words = self._words(found[0])
            spoken = (
                p._replace(words=p.words or words) if isinstance(p, Item) else p for p in parts
            )
            return "".join(f"{self._token(part)} " for part in spoken)

        self._text = re.sub("(?<= )" + "".join(map(_regex, elements)), replacement, self._text)

    def unused(self, glue: Collection[str]) -> list[Unused]:
        def is_used(token: str) -> bool:
            return token.startswith(("‹fact", "‹polygon", "‹circle")) or token in ".?"

        def tells(token: str) -> bool:
            return token not in glue and not token.startswith("‹segment")

        runs, found = [[*run] for _, run in groupby(self._text.split(), is_used)], []
        for before, run, after in zip(runs[::2], runs[1::2], runs[2::2], strict=False):
            if any(map(tells, run)):
                edges = ((before[-1], run[0]), (after[0], run[-1]))
                found.append(
                    Unused(
                        self._words(" ".join(run)).strip(" ,"),
                        any(token.startswith(("‹value", "‹number")) for token in run),
                        any(beside.startswith("‹fact") and tells(own) for beside, own in edges),
                    )
                )
        return found

    def new_points(self, count: int) -> str:
        """Fresh names for an unnamed shape, or `$` if a diagram can name it."""
        if self._has_diagram or not 0 < count <= len(self._spare):
            return "$"
        names, self._spare = self._spare[:count], self._spare[count:]
        return ", ".join(names)

    def _argument(self, element: str, text: str | None) -> Any:
        if element[0] == "(":
            return (text or "").strip()
        tokens = ((token, _ITEM.fullmatch(token)) for token in (text or "").split())
        items = [
            self._items[int(found[1])] if found else Item("sign", token)
            for token, found in tokens
            if found or token in "()"
        ]
        return items if "+" in element or element in _RUNS else next(iter(items), None)

    def _token(self, part: Item | str) -> str:
        if isinstance(part, str):
            return part
        self._items.append(part)
        return f"‹{part.kind}:{len(self._items) - 1}›"

    def _words(self, text: str) -> str:
        return _ITEM.sub(lambda found: self._items[int(found[1])].words, text).strip()


def one_or_more(items: Item | list[Item]) -> list[Item]:
    return items if isinstance(items, list) else [items]


def form(head: str, *parts: Item | str) -> str:
    return f"{head}({', '.join(part if isinstance(part, str) else part.form for part in parts)})"


def _first_reading(token: str) -> Item | str:
    if points := split_points(token):
        kind = {1: "point", 2: "pair", 3: "triple"}.get(len(points), "ring")
        return Item(kind, ", ".join(points), token)
    if re.fullmatch(r"[0-9.]*[0-9]", token):
        return Item("number", token, token)
    if re.fullmatch(r"[a-zα-ω]|\\(alpha|beta|gamma|theta|phi)", token):
        return Item("letter", token, token)
    return (
        Item("sign", token, token)
        if re.fullmatch(r"[-+*/^{}]|\\(frac|sqrt|pi)", token)
        else token.strip("‹›") or ","
    )


def _regex(element: str) -> str:
    if element[0] in "<>!" and len(element) > 1:
        choices = [_choice(word) for word in element[1:].split("|")]
        if element[0] == "<":
            return f"(?:{'|'.join(f'(?<= {choice})' for choice in choices)})"
        return f"(?{'=' if element[0] == '>' else '!'}{'|'.join(choices)})"
    optional = "?" * (element.endswith("?") and len(element) > 1)
    element = element.removesuffix(optional)
    if element in _RUNS:
        return f"({_RUNS[element]})"
    if element[0] == "{":
        one = rf"‹(?:{element.strip('{+}')}):\d+› "
        more = rf"(?:(?:, and |, |and ){one})*" if element.endswith("+}") else ""
        return f"({one}{more}){optional}"
    is_handed = element[0] == "(" and len(element) > 1
    choices = [_choice(word) for word in (element[1:-1] if is_handed else element).split("|")]
    return f"({'' if is_handed else '?:'}{'|'.join(choices)}){optional}"


def _choice(words: str) -> str:
    return rf"‹{words[1:-1]}:\d+› " if words[0] == "{" else re.escape(words).replace("_", " ") + " "
