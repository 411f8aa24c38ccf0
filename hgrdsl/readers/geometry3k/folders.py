"""The layout of the data set on disk: a folder for each problem, inside one for each split."""

from pathlib import Path

from hgrdsl.compiler.source import read_text
from hgrdsl.readers.json_keys import DIAGRAM_KEYS, TEXT_KEYS
from hgrdsl.readers.json_text import decode_json

FORMS_FILE = "logic_form.json"
QUESTION_FILE = "data.json"
IMAGE_FILE = "img_diagram.png"


def problem_folders(split: Path) -> list[Path]:
    folders = (file.parent for file in split.glob(f"*/{FORMS_FILE}"))
    return sorted(folders, key=lambda folder: (len(folder.name), folder.name))


def folder_problem(folder: Path, parse: tuple[str, ...]) -> object:
    """As a JSON problem. `parse` has `text` or `diagram`, whose annotations are dropped."""
    forms = decode_json(read_text(folder / FORMS_FILE), str(folder / FORMS_FILE))
    if not isinstance(forms, dict) or not (folder / QUESTION_FILE).is_file():
        return forms
    # Only the text is taken: the choices and the key go no further.
    question = decode_json(read_text(folder / QUESTION_FILE), str(folder / QUESTION_FILE))
    text = question.get("problem_text") if isinstance(question, dict) else None
    dropped = TEXT_KEYS * ("text" in parse) + DIAGRAM_KEYS * ("diagram" in parse)
    kept = {key: value for key, value in forms.items() if key not in dropped}
    has_image = "diagram" in parse or (folder / IMAGE_FILE).exists()
    return {"problem_text": text, "image": folder / IMAGE_FILE if has_image else None} | kept
