"""Trains the network that judges what a label describes."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn

from hgrdsl.readers.image.candidates import Subject, Survey
from hgrdsl.readers.image.figure import Figure
from hgrdsl.readers.image.glance import glance_at
from hgrdsl.readers.image.hints import hints_in
from hgrdsl.readers.image.shapes import Field
from hgrdsl.vision.training.example import Example
from hgrdsl.vision.training.export import as_onnx

Choice = tuple[Field, list[bool]]
"""A label's candidates, and which of them are right."""

SAME_POINT = 9
_EPOCHS = 30
_JUDGE_BATCH = 256
_MISLABELLED = 0.005


def choices_in(example: Example, networks: Path) -> Iterator[Choice]:
    """For each label that the networks read as it is known to read."""
    hints = hints_in(example.forms)
    sighting, figure, prints = glance = glance_at(example.pixels, hints.points, networks)
    survey = Survey(glance, hints)
    for label, *_ in prints:
        meant = [
            (writing.kind, [*map(sighting.in_view, writing.places)])
            for writing in example.writings
            if writing.text.lower() == label.text.lower()
            and not writing.box.gap(sighting.in_image(label.box.centre))
        ]
        subjects, features = survey.candidates(label)
        right = [any(is_subject(subject, figure, *one) for one in meant) for subject in subjects]
        if any(right):
            yield features, right


def is_subject(subject: Subject, figure: Figure, kind: str, places: list[complex]) -> bool:
    """Whether a part of the figure is the one at these places. With none, any of its kind is."""
    ours = [figure.points[point] for point in subject.points]

    def are_at(points: list[complex], others: list[complex]) -> bool:
        return any(
            all(abs(a - b) < SAME_POINT for a, b in zip(way, others, strict=True))
            for way in (points, points[::-1])
            if len(way) == len(others)
        )

    if subject.kind == "arc" and places:  # its label is often annotated as its central angle
        return are_at(ours[::2], [places[0], places[-1]]) and (
            kind == "arc" or are_at(ours, places)
        )
    if subject.kind != kind or not places:
        return subject.kind == kind
    if kind == "line":
        return all(figure.segment(*subject.points).gap(place) < SAME_POINT for place in places)
    if len(places) == len(ours) == 3:
        ends = [figure.points[figure.ray_end(subject.points[1], p)] for p in subject.points[::2]]
        arms = [
            [90 * (end - vertex) / (abs(end - vertex) or 1) for end in own]
            for vertex, own in ((ours[1], ends), (places[1], places[::2]))
        ]
        return are_at(ours[1:2], places[1:2]) and are_at(*arms)
    return are_at(ours, places)


def fitted(choices: list[Choice], seed: int) -> bytes:
    """Gives the network as ONNX."""
    torch.manual_seed(seed)
    features, right, present = (
        nn.utils.rnn.pad_sequence([torch.as_tensor(np.asarray(part)) for part in parts], True)
        for parts in zip(
            *((own, right, [True] * len(right)) for own, right in choices), strict=True
        )
    )
    network = nn.Sequential(
        *(nn.Linear(features.shape[2], 160), nn.SiLU(), nn.Dropout(0.1)),
        *(nn.Linear(160, 96), nn.SiLU(), nn.Linear(96, 1)),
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
