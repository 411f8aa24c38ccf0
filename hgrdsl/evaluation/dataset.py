"""Reads the choices, keys and categories of a Geometry3K split."""

import math
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from hgrdsl.compiler.source import read_bytes, read_text
from hgrdsl.readers.formalgeo.folders import PROBLEMS_FOLDER
from hgrdsl.readers.geometry3k.folders import FORMS_FILE, IMAGE_FILE, QUESTION_FILE, problem_folders
from hgrdsl.readers.json_text import decode_json
from hgrdsl.readers.printed import MOST_IMAGE_BYTES
from hgrdsl.runtime.errors import ProblemError, UnreadableFileError

TARGET_CATEGORIES = ("angle", "length", "area", "ratio", "other")
FIGURE_CATEGORIES = ("line", "triangle", "quadrilateral", "circle", "other")
_QUADRILATERAL_LABELS = ("parallelogram", "rectangle", "rhombus", "square", "trapezoid", "kite")


@dataclass(frozen=True)
class Question:
    choices: tuple[float | None, ...]
    """`None` is for a choice that is not a number."""
    correct: int
    asks_to_round: bool
    targets: frozenset[str]
    figures: frozenset[str]


def read_split(split: Path) -> dict[Path, Question]:
    """The question of each problem folder."""
    folders = problem_folders(split) if split.is_dir() else []
    if not any((folder / QUESTION_FILE).exists() for folder in folders):
        splits = sorted({path.parents[1] for path in split.glob(f"*/*/{FORMS_FILE}")})
        splits += sorted({path.parents[1] for path in split.glob(f"*/{PROBLEMS_FOLDER}/*.json")})
        raise UnreadableFileError(
            f"{split} is not a Geometry3K split: it should hold a folder for each problem, with "
            f"{QUESTION_FILE} and {FORMS_FILE} in it. Nor is it one of FormalGeo's, which holds "
            f"{PROBLEMS_FOLDER}/*.json.\n"
            + (
                f"Name one of its splits: {', '.join(map(str, splits))}"
                if splits
                else "Download and unzip one, such as data/geometry3k/val.zip, from "
                "https://github.com/lupantech/InterGPS"
            )
        )
    return {folder: _read_question(folder / QUESTION_FILE) for folder in folders}


def unseen(questions: dict[Path, Question], other_split: Path) -> dict[Path, Question]:
    """Those whose image is not, byte for byte, in the other split."""

    def digest(folder: Path) -> bytes:
        return sha256(read_bytes(folder / IMAGE_FILE, MOST_IMAGE_BYTES)).digest()

    seen = set(map(digest, read_split(other_split)))
    kept = {
        folder: question for folder, question in questions.items() if digest(folder) not in seen
    }
    if not kept:
        raise UnreadableFileError(f"every image also occurs in {other_split}, so none is left")
    return kept


def _read_question(path: Path) -> Question:
    try:
        data: Any = decode_json(read_text(path), str(path))
        precise = data.get("precise_value") or [None] * len(data["choices"])
        choices = tuple(_choice(*both) for both in zip(data["choices"], precise, strict=True))
        text = data.get("problem_text", "").lower()
        return Question(
            choices,
            correct=list("ABCDEFGH"[: len(choices)]).index(data["answer"]),
            asks_to_round="round" in text or "nearest" in text,
            targets=_categories(data.get("problem_type_goal"), TARGET_CATEGORIES),
            figures=_categories(data.get("problem_type_graph"), FIGURE_CATEGORIES),
        )
    except ProblemError as error:
        raise UnreadableFileError(str(error)) from None
    except (AttributeError, KeyError, TypeError, ValueError):
        raise UnreadableFileError(f"{path}: needs `choices`, and an `answer` letter") from None


def _choice(printed: object, precise: object) -> float | None:
    """A plain number is read as printed, because `precise_value` is wrong for negative ones."""
    for candidate in (str(printed).replace(" ", ""), precise):
        try:
            number = float(candidate)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            continue
        if math.isfinite(number):
            return number
    return None


def _categories(labels: list[str] | None, known: tuple[str, ...]) -> frozenset[str]:
    lowered = (label.lower() for label in labels or ["other"])
    merged = ("quadrilateral" if label in _QUADRILATERAL_LABELS else label for label in lowered)
    return frozenset(label if label in known else "other" for label in merged)
