"""Earley's parser over the rules that lark loads. It yields parses cheapest first.

Lark's own takes a word for just one terminal and has no lookahead, which makes it too slow here.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from lark import Lark
from lark.grammar import Rule

from hgrdsl.readers.english.syntax.tree import Node, Token
from hgrdsl.runtime.deadline import poll

Condition: TypeAlias = Callable[[Sequence[Token], int, int, int], float | None]
"""From a rule's start, that of its last part, and its end: a further cost, or `None` to forbid."""
_Derivations: TypeAlias = list[tuple[float, tuple[Node, ...]]]


@dataclass(eq=False)
class _State:
    """A prefix that some rules of one symbol share."""

    symbol: str
    is_hidden: bool = False
    """Whether the symbol that leads here is punctuation, which trees leave out."""
    terminals: dict[str, _State] = field(default_factory=dict)
    nonterminals: dict[str, _State] = field(default_factory=dict)
    rule: Rule | None = None
    condition: Condition | None = None
    ahead: set[str] = field(default_factory=set)


class Grammar:
    def __init__(self, text: str, start: str, conditions: Mapping[str, Condition]) -> None:
        loaded = Lark(text, start=start, parser=None, lexer="basic")
        spelling = {terminal.name: terminal.pattern.value for terminal in loaded.terminals}
        self.start, self.literals = start, frozenset(spelling.values())
        self.roots: dict[str, _State] = {}
        states = []
        for rule in loaded.rules:
            symbol = str(rule.origin.name)
            if symbol not in self.roots:
                states.append(self.roots.setdefault(symbol, _State(symbol)))
            state = self.roots[symbol]
            for part in rule.expansion:
                edges = state.terminals if part.is_term else state.nonterminals
                name = spelling.get(part.name, str(part.name))
                if name not in edges:
                    states.append(edges.setdefault(name, _State(symbol, part.name in spelling)))
                state = edges[name]
            state.rule, state.condition = rule, conditions.get(rule.alias or "")
        self._look_ahead(states)

    def _look_ahead(self, states: list[_State]) -> None:
        known = -1
        while known < (known := sum(len(root.ahead) for root in self.roots.values())):
            for state in states:
                firsts = (self.roots[symbol].ahead for symbol in state.nonterminals)
                state.ahead.update(state.terminals, *firsts)
        for state in states:
            state.ahead.update(*(self.roots[symbol].ahead for symbol in state.nonterminals))


class _Link(NamedTuple):
    before: _State
    split: int
    symbol: str
    is_terminal: bool


class Chart:
    def __init__(self, grammar: Grammar, tokens: Sequence[Token], most_steps: int) -> None:
        self._grammar, self._tokens = grammar, tokens
        self._links: list[dict[tuple[_State, int], list[_Link]]] = [{} for _ in (None, *tokens)]
        self._complete: list[dict[tuple[str, int], list[_State]]] = [{} for _ in self._links]
        self._waiting: list[dict[str, list[tuple[_State, int]]]] = []
        self._best: dict[tuple[object, int, int], _Derivations] = {}
        self.steps_left = most_steps
        self.reached = 0
        """How many tokens could begin a sentence."""
        self._links[0][grammar.roots[grammar.start], 0] = []
        for column, items in enumerate(self._links):
            if not items or self.steps_left < 0:
                break
            self.reached = column
            self._fill(column)
            poll()

    def _fill(self, column: int) -> None:
        tokens, roots, items = self._tokens, self._grammar.roots, self._links[column]
        classes = tokens[column].senses.keys() if column < len(tokens) else {}.keys()
        waiting: dict[str, list[tuple[_State, int]]] = defaultdict(list)
        self._waiting.append(waiting)
        agenda, complete = list(items), self._complete[column]
        for state, origin in agenda:
            if (
                state.rule
                and (found := complete.setdefault((state.symbol, origin), [])) is not None
            ):
                is_new = not found
                if not state.condition or self._allowed(state, origin, column):
                    found.append(state)
                parents = self._waiting[origin].get(state.symbol, ()) if is_new and found else ()
                self.steps_left -= len(parents)
                for before, start in parents:
                    after = before.nonterminals[state.symbol]
                    if after.rule or not classes.isdisjoint(after.ahead):
                        if (after, start) not in items:
                            items[after, start] = []
                            agenda.append((after, start))
                        elif after.condition and after not in complete.get(
                            (after.symbol, start), ()
                        ):
                            agenda.append((after, start))
                        items[after, start].append(_Link(before, origin, state.symbol, False))
            if not classes.isdisjoint(state.ahead):
                for name in classes & state.terminals.keys():
                    scanned = self._links[column + 1].setdefault(
                        (state.terminals[name], origin), []
                    )
                    scanned.append(_Link(state, column, name, True))
                for name in state.nonterminals:
                    if not classes.isdisjoint(roots[name].ahead):
                        if name not in waiting:
                            agenda.append((roots[name], column))
                        if (state, origin) not in waiting[name][-1:]:
                            waiting[name].append((state, origin))

    def _allowed(self, state: _State, start: int, end: int) -> bool:
        assert state.condition
        if state in self._complete[end][state.symbol, start]:
            return False
        links = self._links[end][state, start]
        return any(state.condition(self._tokens, start, k.split, end) is not None for k in links)

    def parses(self, most: int) -> Iterator[tuple[float, Node]]:
        """Most sentences need only the first, so the others are found on demand."""
        end, told = len(self._tokens), []
        for beam in (1, 6, most) if self._complete[end].get((self._grammar.start, 0)) else ():
            self._best = {}
            for cost, (tree,) in self._of_symbol(self._grammar.start, 0, end, beam):
                if tree not in told:
                    told.append(tree)
                    yield cost, tree

    def _of_symbol(self, symbol: str, start: int, end: int, beam: int) -> _Derivations:
        if (symbol, start, end) not in self._best:
            poll()
            found = [
                (cost + (state.rule.options.priority or 0), _shaped(state.rule, parts, start, end))
                for state in self._complete[end][symbol, start]
                if state.rule
                for cost, parts in self._of_state(state, start, end, beam, state.condition)
            ]
            self._best[symbol, start, end] = sorted(found, key=itemgetter(0))[:beam]
        return self._best[symbol, start, end]

    def _of_state(
        self, state: _State, start: int, end: int, beam: int, condition: Condition | None = None
    ) -> _Derivations:
        if start == end:
            return [(0, ())]
        if not condition and (state, start, end) in self._best:
            return self._best[state, start, end]
        found: _Derivations = []
        for before, split, symbol, is_terminal in dict.fromkeys(self._links[end][state, start]):
            extra = condition(self._tokens, start, split, end) if condition else 0
            if extra is None:
                continue
            lasts: _Derivations
            if not is_terminal:
                lasts = self._of_symbol(symbol, split, end, beam)
            elif state.is_hidden:
                lasts = [(0, ())]
            else:
                token = self._tokens[split]
                lasts = [(0, (Node(symbol, (), split, end, token.senses[symbol], token),))]
            for rank, (cost, parts) in enumerate(self._of_state(before, start, split, beam), 1):
                found += ((cost + c + extra, parts + last) for c, last in lasts[: beam // rank])
        found = sorted(found, key=itemgetter(0))[:beam]
        if not condition:
            self._best[state, start, end] = found
        return found


def _shaped(rule: Rule, parts: tuple[Node, ...], start: int, end: int) -> tuple[Node, ...]:
    """As lark shapes a tree."""
    alias = rule.alias if rule.alias and not rule.alias.startswith("if_") else None
    name = str(alias or rule.origin.name)
    if name.startswith("_") or (rule.options.expand1 and not alias and len(parts) == 1):
        return parts
    return (Node(name, parts, start, end),)
