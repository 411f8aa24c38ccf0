"""Precision and recall of the diagram reader, against Geometry3K's annotations.

    python benchmarks/diagrams.py SPLIT SYMBOLS [TRAIN]

With TRAIN, the images that occur there are left out. So are those whose annotated positions fit no
ink. The annotations miss much that is really drawn, so each precision is a lower bound.
"""

import json
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

from hgrdsl.evaluation.dataset import read_split, unseen
from hgrdsl.readers.geometry3k.folders import IMAGE_FILE, QUESTION_FILE
from hgrdsl.readers.image.shapes import Kind, Segment
from hgrdsl.readers.image.transcript import UNUSABLE
from hgrdsl.readers.printed import read_printed
from hgrdsl.vision.training.geometry3k import labelled
from hgrdsl.vision.training.harvest import annotated_measures, plain
from hgrdsl.vision.training.judge import SAME_POINT, is_subject

MARKS = (Kind.RIGHT_ANGLE, Kind.TICK, Kind.PARALLEL, Kind.ARC)


def comparisons(folder, example, places):
    """For each kind of thing: what was found, what is annotated, and when two are the same."""
    text = json.loads((folder / QUESTION_FILE).read_text("utf-8"))["problem_text"]
    diagram = read_printed({"image": folder / IMAGE_FILE, "problem_text": text}).diagram
    figure, view, scale = diagram.figure, diagram.sighting.in_view, diagram.sighting.scale

    def near(one, other):
        return abs(one - other) < SAME_POINT

    points = [view(point) for point in example.points]
    drawn = [p for i, p in enumerate(figure.points) if figure.certainty[i] or figure.rays(i)]
    yield "points", drawn, points, near

    pieces = set()
    for segment in (Segment(view(a), view(b)) for a, b in example.segments):
        on = sorted((p for p in points if segment.gap(p) < 4), key=lambda p: segment.frame(p).real)
        pieces.update(map(frozenset, pairwise(on)))
    ours = [figure.segment(*pair) for line in figure.lines for pair in pairwise(line)]
    yield "segments", ours, pieces, lambda s, t: all(any(near(a, b) for a in s) for b in t)

    def same_circle(ours, theirs):
        return near(ours.centre, view(theirs.centre)) and near(ours.radius, theirs.radius * scale)

    yield (
        "circles",
        [ring.circle for ring in figure.rings],
        {curve.circle for curve in example.curves},
        same_circle,
    )

    def same_mark(ours, theirs):
        alike = ours.kind is theirs.kind and ours.strokes == theirs.strokes
        return alike and theirs.gap(diagram.sighting.in_image(ours.centre)) == 0

    marks = [mark.symbol for mark in diagram.marks]
    yield "marks", marks, [symbol for symbol in example.symbols if symbol.kind in MARKS], same_mark

    def same_label(ours, theirs):
        kind, where, value = theirs
        return plain(ours.label.value) == plain(value) and is_subject(
            ours.subject, figure, kind, [*where]
        )

    used = [
        f
        for f in diagram.labels
        if len(f.subject.points) > 1 and f.label.value and f.chance >= UNUSABLE
    ]
    stated = annotated_measures(folder, {name: view(at) for name, at in places.items()})
    yield "labels", used, stated, same_label


def main(split, symbols, train=None):
    questions = read_split(Path(split))
    folders = unseen(questions, Path(train)) if train else questions
    counts, images = {}, 0
    for folder in folders:
        if found := labelled(folder, Path(symbols)):
            images += 1
            for name, ours, theirs, same in comparisons(folder, *found):
                counts.setdefault(name, Counter()).update(
                    found=len(ours),
                    right=sum(any(same(a, b) for b in theirs) for a in ours),
                    annotated=len(theirs),
                    recalled=sum(any(same(a, b) for a in ours) for b in theirs),
                )
    print(f"{images} of {len(folders)} problems\n{'':10}annotated  precision  recall")
    for name, count in counts.items():
        precision, recall = count["right"] / count["found"], count["recalled"] / count["annotated"]
        print(f"{name:10}{count['annotated']:9}{precision:11.1%}{recall:8.1%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
