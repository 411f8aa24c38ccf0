"""Trains the network that judges what a label describes.

Geometry3K does not say which label gave which form. A label is taken to have given a form if it
reads just as that form's value, or as the name of a point nearby.
"""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from hgrdsl.readers.english import forms_from_english
from hgrdsl.readers.geometry3k.folders import FORMS_FILE, QUESTION_FILE
from hgrdsl.readers.image.candidates import Subject, Survey, hints_in
from hgrdsl.readers.image.detection import Sighting, sight
from hgrdsl.readers.image.figure import Figure, figure_in
from hgrdsl.readers.image.labels import Label, labels_in
from hgrdsl.readers.image.shapes import Field
from hgrdsl.vision.training.export import as_onnx
from hgrdsl.vision.training.geometry3k import distinct_folders, labelled

Choice = tuple[Field, list[bool]]
"""A label's candidates, and which of them are right."""

_MEASURE_FORM = re.compile(r"Equals\(\w+Of\((Line|Angle|Arc)\(([^()]*)\)\),(.*)\)")
SAME_POINT = 9
_EPOCHS = 40
_JUDGE_BATCH = 128
_MISLABELLED = 0.01


def train_judge(
    split: Path, symbols: Path, detector: Path, seed: int, say: Callable[[str], None]
) -> bytes:
    """Gives the network as ONNX."""
    choices: list[Choice] = []
    folders = distinct_folders(split)
    for done, folder in enumerate(folders, 1):
        if found := labelled(folder, symbols):
            sighting = sight(found[0].pixels, detector)
            figure = figure_in(sighting)
            choices += choices_in(folder, found[1], sighting, figure, labels_in(sighting, figure))
        if done % 200 == 0 or done == len(folders):
            say(f"{len(choices)} labels matched in {done} of {len(folders)} images")
    return fitted(choices, seed)


def choices_in(
    folder: Path,
    places: dict[str, complex],
    sighting: Sighting,
    figure: Figure,
    labels: list[Label],
) -> Iterator[Choice]:
    question = json.loads((folder / QUESTION_FILE).read_text("utf-8"))
    at = {name: sighting.in_view(place) for name, place in places.items()}
    stated = annotated_measures(folder, at)
    survey = Survey(
        figure, labels, hints_in(forms_from_english(question["problem_text"]).first_question)
    )
    for label in labels:
        subjects, features = survey.candidates(label)
        meant = [one[:2] for one in stated if plain(one[2]) == plain(label.value or "?")]
        if not meant and label.name in at and label.box.gap(at[label.name]) < 70:
            meant = [("Point", [at[label.name]])]
        right = [any(is_subject(s, figure, *one) for one in meant) for s in subjects]
        right[0] = not meant and label.text.isalpha() and label.text.lower() not in "xyz"
        if any(right):
            yield features, right


def annotated_measures(folder: Path, at: dict[str, complex]) -> list[tuple[str, list[Any], str]]:
    """Those that labels give: each as a kind of figure, the places of its points, and a value."""
    forms = json.loads((folder / FORMS_FILE).read_text("utf-8"))["diagram_logic_form"]
    matches = filter(None, (_MEASURE_FORM.fullmatch(form.replace(" ", "")) for form in forms))
    return [
        (kind, [at.get(name) for name in names.split(",")], value)
        for kind, names, value in (found.groups() for found in matches)
        if not re.search(r"(Line|Angle|Arc)\([A-Z]", value)
    ]


def plain(value: str) -> str:
    return re.sub(r"MeasureOf|LengthOf|[Aa]ngle|\\frac|[{}()*/ ]", "", value)


def is_subject(subject: Subject, figure: Figure, kind: str, places: list[Any]) -> bool:
    """Whether a part of the figure is the one that an annotation means by these places."""
    ours = [figure.points[point] for point in subject.points]
    if None in places or not ours:
        return False

    def are_at(points: list[complex], others: list[complex]) -> bool:
        return any(
            all(abs(a - b) < SAME_POINT for a, b in zip(way, others, strict=True))
            for way in (points, points[::-1])
            if len(way) == len(others)
        )

    if subject.kind == "arc":  # its label is often written as its central angle
        return are_at(ours[::2], [places[0], places[-1]]) and (
            kind == "Arc" or are_at(ours, places)
        )
    if subject.kind == "angle" and kind == "Angle" and len(places) == 3:
        ends = [figure.points[figure.ray_end(subject.points[1], p)] for p in subject.points[::2]]
        arms = [
            [90 * (end - vertex) / (abs(end - vertex) or 1) for end in own]
            for vertex, own in ((ours[1], ends), (places[1], places[::2]))
        ]
        return are_at(ours[1:2], places[1:2]) and are_at(*arms)
    return (subject.kind, kind) in (("point", "Point"), ("segment", "Line")) and are_at(
        ours, places
    )


def fitted(choices: list[Choice], seed: int) -> bytes:
    torch.manual_seed(seed)
    features, right, present = (
        nn.utils.rnn.pad_sequence([torch.as_tensor(np.asarray(part)) for part in parts], True)
        for parts in zip(
            *((own, right, [True] * len(right)) for own, right in choices), strict=True
        )
    )
    network = nn.Sequential(
        *(nn.Linear(features.shape[2], 128), nn.SiLU(), nn.Dropout(0.1)),
        *(nn.Linear(128, 64), nn.SiLU(), nn.Linear(64, 1)),
    )
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    batches = [
        batch
        for _ in range(_EPOCHS)
        for batch in torch.split(torch.randperm(len(choices)), _JUDGE_BATCH)
    ]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 8e-3, len(batches))
    for batch in batches:
        scores = torch.full(present[batch].shape, -torch.inf)
        scores[present[batch]] = network(features[batch][present[batch]])[:, 0]
        # Some annotations are wrong, and the floor keeps those from pulling hard.
        loss = -((scores.softmax(1) * right[batch]).sum(1) + _MISLABELLED).log().mean()
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        schedule.step()
    return as_onnx(network, features[0], "features", {0: "candidates"})
