"""Aggregates the scores of a split."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any

from hgrdsl.runtime.results.result import Status
from hgrdsl.solution import Solution


@dataclass(frozen=True)
class Outcome:
    solution: Solution
    key: float | None
    marks: Mapping[str, float]
    """What the solution earns by each measure, from 0 to 1."""
    groups: Mapping[str, Collection[str]]
    """For each breakdown, the rows that the problem counts under."""

    def to_dict(self) -> dict[str, Any]:
        return {**self.solution.to_dict(), "key": self.key, **self.marks}


def summarize(
    outcomes: Sequence[Outcome], breakdowns: Mapping[str, Sequence[str]]
) -> dict[str, Any]:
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
    by_group = {
        f"by_{title}": {
            name: _scores(group)
            for name in names
            if (group := [outcome for outcome in outcomes if name in outcome.groups[title]])
        }
        for title, names in breakdowns.items()
    }
    quantiles = {"median": 0.5, "90%": 0.9, "99%": 0.99, "max": 1}
    return _scores(outcomes) | {
        "statuses": {status.value: statuses[status] for status in Status},
        **by_group,
        "per_solution": {name: fmean(values) if values else 0.0 for name, values in counts.items()},
        "median_steps": median(counts["steps"] or [0]),
        "seconds": {"mean": fmean(seconds)}
        | {name: seconds[math.ceil(q * len(seconds)) - 1] for name, q in quantiles.items()},
    }


def summary_text(summary: dict[str, Any]) -> str:
    metrics = [metric for metric in ("strict", "wrong", "choice") if metric in summary]

    def row(name: str, scores: dict[str, Any]) -> str:
        percentages = "".join(f"{scores[metric]:8.1f}%" for metric in metrics)
        return f"{name:<16}{scores['problems']:9}{percentages}"

    lines = [" " * 16 + "".join(f"{name:>9}" for name in ("problems", *metrics))]
    lines.append(row("all", summary))
    for title in (key for key in summary if key.startswith("by_")):
        lines += ["", title.replace("_", " ")]
        lines += (row(f"  {name}", scores) for name, scores in summary[title].items())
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
    percentages = {name: 100 * fmean(o.marks[name] for o in outcomes) for name in outcomes[0].marks}
    return {"problems": len(outcomes)} | percentages
