"""Aggregates the scores of a split."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any

from hgrdsl.evaluation.dataset import FIGURE_CATEGORIES, TARGET_CATEGORIES, Question
from hgrdsl.evaluation.scoring import Mark, mark
from hgrdsl.runtime.results.result import Status
from hgrdsl.solution import Solution


@dataclass(frozen=True)
class Outcome:
    question: Question
    solution: Solution

    @property
    def mark(self) -> Mark:
        return mark(self.solution.value, self.question)

    def to_dict(self) -> dict[str, Any]:
        key = self.question.choices[self.question.correct]
        return self.solution.to_dict() | {"key": key} | vars(self.mark)


def summarize(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """Scores are percentages of all the problems, and means are over the solved ones."""
    statuses = Counter(outcome.solution.status for outcome in outcomes)
    solved = [o.solution for o in outcomes if o.solution.status is Status.SOLVED]
    seconds = sorted(outcome.solution.seconds for outcome in outcomes)
    unfolded = [[part for step in s.steps for part in (*step.folded, step)] for s in solved]
    counts = {
        "steps": [len(solution.steps) for solution in solved],
        "theorems": [len({part.theorem for part in parts}) for parts in unfolded],
        "relations": [len(parts) for parts in unfolded],
        "equations": [sum(len(part.equations) for part in parts) for parts in unfolded],
        "applications": [solution.applications for solution in solved],
        "tried": [solution.tried for solution in solved],
    }
    by_target = {
        name: [o for o in outcomes if name in o.question.targets] for name in TARGET_CATEGORIES
    }
    by_figure = {
        name: [o for o in outcomes if name in o.question.figures] for name in FIGURE_CATEGORIES
    }
    quantiles = {"median": 0.5, "90%": 0.9, "99%": 0.99, "max": 1}
    return _scores(outcomes) | {
        "statuses": {status.value: statuses[status] for status in Status},
        "by_target": {name: _scores(group) for name, group in by_target.items() if group},
        "by_figure": {name: _scores(group) for name, group in by_figure.items() if group},
        "per_solution": {name: fmean(values) if values else 0.0 for name, values in counts.items()},
        "median_steps": median(counts["steps"] or [0]),
        "seconds": {"mean": fmean(seconds)}
        | {name: seconds[math.ceil(q * len(seconds)) - 1] for name, q in quantiles.items()},
    }


def summary_text(summary: dict[str, Any]) -> str:
    def row(name: str, scores: dict[str, Any]) -> str:
        percentages = "".join(f"{scores[metric]:8.1f}%" for metric in ("strict", "wrong", "choice"))
        return f"{name:<16}{scores['problems']:9}{percentages}"

    lines = [f"{'':16}{'problems':>9}{'strict':>9}{'wrong':>9}{'choice':>9}", row("all", summary)]
    for title in ("target", "figure"):
        lines += ["", f"by {title}"]
        lines += (row(f"  {name}", scores) for name, scores in summary[f"by_{title}"].items())
    statuses = ", ".join(f"{name} {count}" for name, count in summary["statuses"].items())
    means = ", ".join(f"{name} {mean:.2f}" for name, mean in summary["per_solution"].items())
    times = ", ".join(f"{name} {1000 * value:.1f}" for name, value in summary["seconds"].items())
    return "\n".join(
        [
            *lines,
            "",
            f"status          {statuses}",
            f"per solution    {means}",
            f"median steps    {summary['median_steps']:g}",
            f"milliseconds    {times}",
        ]
    )


def _scores(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    marks = [outcome.mark for outcome in outcomes]
    return {
        "problems": len(marks),
        "strict": 100 * fmean(found.strict for found in marks),
        "wrong": 100 * fmean(found.wrong for found in marks),
        "choice": 100 * fmean(found.choice for found in marks),
    }
