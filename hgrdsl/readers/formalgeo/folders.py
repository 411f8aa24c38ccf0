"""The layout of the data set on disk: a JSON file for each problem, in a folder `problems`."""

from pathlib import Path

PROBLEMS_FOLDER = "problems"


def problem_files(folder: Path) -> list[Path]:
    """Those of a split, or of its `problems` folder itself, in the order of their numbers."""
    is_problems = folder.resolve().name == PROBLEMS_FOLDER
    files = (folder if is_problems else folder / PROBLEMS_FOLDER).glob("*.json")
    return sorted(files, key=lambda file: (len(file.name), file.name))


def diagram_file(problem_file: Path) -> Path:
    return problem_file.resolve().parents[1] / "diagrams" / f"{problem_file.stem}.png"
