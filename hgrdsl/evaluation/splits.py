"""A split of a data set, as problems for the solver and a scorer for each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hgrdsl.evaluation.dataset import (
    FIGURE_CATEGORIES,
    TARGET_CATEGORIES,
    Question,
    read_split,
    unseen,
)
from hgrdsl.evaluation.keyed_lines import apart_from_its_answer
from hgrdsl.evaluation.scoring import mark
from hgrdsl.evaluation.summary import Outcome
from hgrdsl.readers.files import Entry, entries_in
from hgrdsl.runtime.results.result import Status
from hgrdsl.solution import Solution


class Item(NamedTuple):
    entry: Entry
    """It holds no key."""
    score: Callable[[Solution], Outcome]


@dataclass(frozen=True)
class Split:
    items: Sequence[Item]
    breakdowns: Mapping[str, Sequence[str]]
    """The title of each, and its rows in order."""


def geometry3k_split(folder: Path, parse: tuple[str, ...], unseen_in: Path | None) -> Split:
    def score(question: Question, solution: Solution) -> Outcome:
        marks = vars(mark(solution.value, question))
        groups = {"target": question.targets, "figure": question.figures}
        return Outcome(solution, question.choices[question.correct], marks, groups)

    questions = read_split(folder)
    if unseen_in:
        questions = unseen(questions, unseen_in)
    items = [
        Item(Entry(path.name, path, parse=parse), partial(score, question))
        for path, question in questions.items()
    ]
    return Split(items, {"target": TARGET_CATEGORIES, "figure": FIGURE_CATEGORIES})


def proving_split(path: Path) -> Split:
    """A file of claims, all of which are taken to be true."""

    def score(solution: Solution) -> Outcome:
        marks = {"strict": solution.status is Status.SOLVED, "wrong": bool(solution.counterexample)}
        return Outcome(solution, None, marks, {})

    return Split([Item(entry, score) for entry in entries_in(path)], {})


def keyed_split(path: Path) -> Split:
    pairs = map(apart_from_its_answer, entries_in(path))
    return Split([Item(entry, answer.score) for entry, answer in pairs], {})


def formalgeo_split(files: Sequence[Path], as_printed: bool) -> Split:
    from hgrdsl.evaluation import formalgeo

    pairs = filter(None, (formalgeo.read_problem(file, as_printed) for file in files))
    items = [Item(entry, answer.score) for entry, answer in pairs]
    return Split(items, {"level": formalgeo.LEVELS})
