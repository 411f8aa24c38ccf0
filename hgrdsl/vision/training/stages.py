"""The stages of training, in order. Each keeps what it makes, and is skipped once that is there."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from hgrdsl.compiler.atomic_write import write_file
from hgrdsl.runtime.errors import UnreadableFileError
from hgrdsl.vision.training.formalgeo import modelled_scenes
from hgrdsl.vision.training.geometry3k import annotated_examples
from hgrdsl.vision.training.harvest import from_formalgeo, from_geometry3k
from hgrdsl.vision.training.judge import choices_in, fitted
from hgrdsl.vision.training.perception import (
    DETECTOR_FILE,
    RECOGNISER_FILE,
    Batches,
    train_perception,
)
from hgrdsl.vision.training.storage import kept
from hgrdsl.vision.training.synthetic import rendered
from hgrdsl.vision.training.typesetting import typefaces_in


class Sources(NamedTuple):
    geometry3k: Path
    symbols: Path
    formalgeo: Path
    fonts: Path


def train(
    sources: Sources, output: Path, steps: tuple[int, int], seed: int, say: Callable[[str], None]
) -> None:
    first, second, split = output / "first", output / "second", sources.geometry3k
    if not (faces := [*typefaces_in(sources.fonts)]) or all(face.is_script for face in faces):
        raise UnreadableFileError(f"{sources.fonts}: holds no typeface that has an italic")
    scenes = kept(output / "scenes.jsonl", lambda: modelled_scenes(sources.formalgeo))
    say(f"{len(faces)} typefaces and {len(scenes)} modelled figures")
    if not (first / RECOGNISER_FILE).exists():
        annotated = kept(
            output / "annotated.jsonl", lambda: annotated_examples(split, sources.symbols)
        )
        train_perception(Batches(annotated, scenes, faces, f"{seed} first"), steps[0], first, say)
    real = kept(output / "geometry3k.jsonl", lambda: from_geometry3k(split, sources.symbols, first))
    real += kept(output / "formalgeo.jsonl", lambda: from_formalgeo(sources.formalgeo, first))
    say(f"{len(real)} real images have labels that fit them")
    if not (second / RECOGNISER_FILE).exists():
        train_perception(Batches(real, scenes, faces, f"{seed} second"), steps[1], second, say)
    made = [rendered(Random(f"{seed} {n}"), scenes, faces) for n in range(len(real) // 2)]
    choices = [choice for example in real + made for choice in choices_in(example, second)]
    say(f"{len(choices)} labels teach the judge")
    write_file(output / "judge.onnx", fitted(choices, seed))
    for name in (DETECTOR_FILE, RECOGNISER_FILE):
        write_file(output / name, (second / name).read_bytes())
