"""Finds the problems in a file or folder. Each is read later, on its own, wherever it is solved."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TextIO

from hgrdsl.compiler.source import MOST_BYTES, Source, open_text, read_bytes, read_source, read_text
from hgrdsl.readers.constructions import problem_from_constructions
from hgrdsl.readers.formalgeo.folders import PROBLEMS_FOLDER, problem_files
from hgrdsl.readers.geometry3k.folders import FORMS_FILE, folder_problem, problem_folders
from hgrdsl.readers.hgp import problem_from_hgp
from hgrdsl.readers.json_keys import image_of
from hgrdsl.readers.json_problem import problem_from_json, problem_id
from hgrdsl.readers.json_text import decode_json
from hgrdsl.readers.printed import MOST_IMAGE_BYTES
from hgrdsl.runtime.errors import HgrError, ProblemError, UnreadableFileError
from hgrdsl.runtime.ir.problem import Problem

_JSON_LINES = (".jsonl", ".ndjson")


class Constructions(NamedTuple):
    line: str


@dataclass(frozen=True)
class Entry:
    id: str
    content: object
    """A `.hgp` source, constructions, decoded JSON, a problem folder, or the error in them."""
    place: str = ""
    parse: tuple[str, ...] = ()
    """For a problem folder: `text` or `diagram`, to be read in place of its annotations."""

    def data(self) -> object:
        """The `.hgp` source, or the JSON."""
        if isinstance(self.content, HgrError):
            raise self.content
        if isinstance(self.content, Path):
            return folder_problem(self.content, self.parse)
        return self.content

    def loaded(self) -> "Entry":
        """The same entry with its files read, so that it can go to another machine."""
        try:
            data = self.data()
        except HgrError as error:
            return replace(self, content=error)
        if isinstance(data, dict) and isinstance(image := image_of(data), Path):
            with suppress(UnreadableFileError):  # which reading will report, if it needs the image
                data = data | {"image": read_bytes(image, MOST_IMAGE_BYTES)}
        return replace(self, content=data)

    def read(self) -> Problem:
        if isinstance(data := self.data(), Source):
            return problem_from_hgp(data)
        if isinstance(data, Constructions):
            return problem_from_constructions(self.id, data.line, self.place)
        return problem_from_json(data, self.id, self.place)


def results_in(path: Path) -> Iterator[Entry]:
    """Saved results: a line for each, or one JSON value that has been laid out on many."""
    with open_text(path) as file:
        laid_out = file.readline(80).strip() in ("{", "[") or path.stat().st_size < 3
    return iter(_json_entries(path)) if laid_out else _line_entries(path)


def entries_in(path: Path) -> Iterator[Entry]:
    """Raises `UnreadableFileError` at once, rather than on the first problem."""
    suffix = path.suffix.lower()
    if path.is_dir():
        return _folder_entries(path)
    if not path.exists():
        raise UnreadableFileError(f"{path}: no such file or folder")
    if suffix == ".hgp":
        return iter([Entry(path.stem, read_source(path))])
    if suffix == ".json":
        return iter(_json_entries(path))
    if suffix in _JSON_LINES:
        return _line_entries(path)
    if suffix == ".txt":
        return iter(_construction_entries(path))
    hint = "; theorems are loaded with --theorems" * (suffix == ".hgm")
    hint += "; an image goes with --image and --text" * (suffix in (".png", ".jpg", ".jpeg"))
    raise UnreadableFileError(f"{path}: a problem file ends in .hgp, .json, .jsonl or .txt{hint}")


def _beside(data: object, file: Path) -> object:
    """An image's path is relative to the file that names it."""
    if isinstance(data, dict) and isinstance(data.get("image"), str) and data["image"]:
        return data | {"image": file.parent / data["image"].replace("\\", "/")}
    return data


def _folder_entries(path: Path) -> Iterator[Entry]:
    if folders := [path] if (path / FORMS_FILE).exists() else problem_folders(path):
        return (Entry(each.resolve().name, each, str(each / FORMS_FILE)) for each in folders)
    if files := problem_files(path):
        return (entry for file in files for entry in _listed_file_entries(file))
    raise UnreadableFileError(
        f"{path}: a problem folder holds {FORMS_FILE}, and this has none; "
        f"nor has it FormalGeo's {PROBLEMS_FOLDER}/*.json"
    )


def _listed_file_entries(path: Path) -> list[Entry]:
    """One unreadable file among a folder's many costs only its own problem."""
    try:
        return _json_entries(path)
    except UnreadableFileError as error:
        return [Entry(path.stem, error)]


def _json_entries(path: Path) -> list[Entry]:
    try:
        data = decode_json(read_text(path), str(path))
    except ProblemError as error:
        return [Entry(path.stem, error)]
    if isinstance(data, list):
        numbered = enumerate(data, 1)
        return [
            Entry(problem_id(item, str(n)), _beside(item, path), f"{path}: item {n}")
            for n, item in numbered
        ]
    return [Entry(problem_id(data, path.stem), _beside(data, path), str(path))]


def _construction_entries(path: Path) -> list[Entry]:
    """AlphaGeometry's: a line of clauses for each problem, after a line with its name."""
    entries, name = [], None
    for number, line in enumerate(map(str.strip, read_text(path).split("\n")), 1):
        place = f"{path}:{number}"
        if "=" in line or "?" in line:
            entries.append(Entry(name or str(number), Constructions(line), place))
            name = None
        elif line and name:  # it should have held the clauses, and one bad problem costs no other
            entries.append(Entry(name, ProblemError(f"{place}: no clauses follow `{name[:80]}`")))
            name = line
        elif line:
            name = line
    if not any(isinstance(entry.content, Constructions) for entry in entries):
        example = "`a b c = triangle a b c; m = midpoint m b c ? cong m b m c`"
        raise UnreadableFileError(
            f"{path}: a .txt file holds lines such as {example}, and this has none"
        )
    if name:
        entries.append(Entry(name, ProblemError(f"{path}: no clauses follow `{name[:80]}`")))
    return entries


def _lines(file: TextIO) -> Iterator[str | None]:
    """`None` stands for a line that is too long to hold."""
    while line := file.readline(MOST_BYTES):
        is_whole = len(line) < MOST_BYTES or line.endswith("\n")
        yield line if is_whole else None
        while line and not line.endswith("\n"):
            line = file.readline(MOST_BYTES)


def _line_entries(path: Path) -> Iterator[Entry]:
    open_text(path).close()  # to raise now, while keeping no file open until its turn comes
    return _streamed_entries(path)


def _streamed_entries(path: Path) -> Iterator[Entry]:
    with open_text(path) as file:
        empty = True
        for number, line in enumerate(_lines(file), 1):
            if line is None or line.strip():
                empty = False
                try:
                    if line is None:
                        limit = f"the limit of {MOST_BYTES // 2**20} MiB"
                        raise ProblemError(f"{path}:{number}: the line is longer than {limit}")
                    data = decode_json(line.strip("\ufeff\n"), str(path), number)
                except ProblemError as error:
                    data = error
                yield Entry(problem_id(data, str(number)), _beside(data, path), f"{path}:{number}")
        if empty:
            yield Entry(path.stem, ProblemError(f"{path}: holds no problem"))
