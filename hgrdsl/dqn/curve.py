"""Plots how a training run went."""

import io
from collections.abc import Mapping, Sequence

from matplotlib.figure import Figure

_MEASURES = {"applications": "applications", "tried": "theorems tried"}


def curve_png(
    curve: Sequence[Mapping[str, float]], baseline: Mapping[str, float], pretraining_steps: int
) -> bytes:
    figure, file = Figure(figsize=(9, 3.2), layout="constrained"), io.BytesIO()
    updates = [point["updates"] for point in curve]
    for axes, (measure, label) in zip(figure.subplots(1, 2), _MEASURES.items(), strict=True):
        axes.plot(updates, [point[measure] for point in curve], marker=".", label="dqn")
        axes.axhline(baseline[measure], color="grey", linestyle="--", label="heuristic")
        axes.axvspan(0, pretraining_steps, color="0.94", label="pre-training")
        axes.set(xlabel="updates", ylabel=f"mean {label}", ylim=(0, None))
        axes.legend()
    figure.savefig(file, format="png", dpi=90, metadata={"Software": None})
    return file.getvalue()
