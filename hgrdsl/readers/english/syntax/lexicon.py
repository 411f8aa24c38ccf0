"""Loads `english.toml`, and inflects its words."""

import tomllib
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from hgrdsl.readers.english.syntax.tree import Token


@cache
def words() -> dict[str, Any]:
    return tomllib.loads(files("hgrdsl.grammar").joinpath("english.toml").read_text("utf-8"))


class Lexicon:
    def __init__(self, literals: Collection[str], own_nouns: Collection[str] = ()) -> None:
        self.entries: dict[str, Token] = {}
        """By its words, in lower case."""
        data = words()
        for sense, spelling in _spellings({**data["nouns"], **dict.fromkeys(own_nouns, ())}):
            for text, is_plural in ((spelling, False), (plural(spelling), True)):
                self._add(text, "NOUN", sense, is_plural)
                if sense in ("length", "measure") and spelling == sense:
                    self._add(text, "SIZE", sense)
                if sense == "upright":
                    self.entries[text] = replace(self.entries[text], detail=spelling.split()[-1])
                if spelling in ("angle", "arc"):
                    self._add(spelling, spelling.upper(), sense)
        for sense, spelling in _spellings(data["verbs"]):
            for kind, text in zip(
                ("VERB", "VERB", "PARTICIPLE", "PASSIVE"), _forms(spelling), strict=True
            ):
                self._add(text, kind, sense)
        for kind, table in {**data["classes"], "ADJECTIVE": data["adjectives"]}.items():
            for sense, spelling in _spellings(table):
                if kind != "FACTOR" or spelling != sense:
                    self._add(spelling, kind, sense)
        for sense, spelling in _spellings({**dict.fromkeys(literals, ()), **data["literals"]}):
            self._add(spelling, sense, sense)
        for value, spelling in enumerate(data["lists"]["numbers"]):
            self._add(spelling, "COUNT", str(value))
            self._add(spelling, "NUMBER", str(value))
        for spelling in data["lists"]["fillers"]:
            self.entries[spelling] = Token(spelling, {})
        self.longest = max(len(text.split()) for text in self.entries)

    def _add(self, text: str, kind: str, sense: str, is_plural: bool = False) -> None:
        known = self.entries.get(text, Token(text, {}))
        self.entries[text] = Token(
            text, {**known.senses, kind: sense}, known.is_plural or is_plural
        )


def _spellings(table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    return ((sense, text) for sense, others in table.items() for text in (sense, *others))


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    *before, last = head.split()
    return " ".join([*before, words()["irregular"].get(last, [_with_s(last)])[0]]) + of + rest


def _with_s(word: str) -> str:
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "sh", "ch", "o")) and word != "ratio" else "s")


def _forms(verb: str) -> list[str]:
    """The plain form, the third person, and the two participles."""
    first, space, rest = verb.partition(" ")
    stem = first.removesuffix("e")
    forms = words()["irregular"].get(first) or [_with_s(first), stem + "ing", stem + "ed"]
    return [form + space + rest for form in (first, *forms)]
