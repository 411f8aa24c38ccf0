"""All that `hgrc check` does beyond compiling."""

from collections.abc import Sequence
from pathlib import Path

from hgrdsl.compiler.checked import CheckedTheorem
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.examples import run_example
from hgrdsl.compiler.library import compile_library, gather_sources
from hgrdsl.compiler.source import UnreadableFileError


def check_paths(
    paths: Sequence[Path], context: Sequence[Path], bundled: bool, report: Report
) -> list[CheckedTheorem]:
    """Checks the theorems in `paths`, in a pool with those in `context`, and returns them."""
    own = {Path(source.name).resolve() for source in gather_sources(paths, bundled=False)[1]}
    if not own:
        raise UnreadableFileError(f"{', '.join(map(str, paths))}: there is no .hgm file here")
    library = compile_library(gather_sources([*paths, *context], bundled)[0], report)
    checked = []
    for theorem in library.pool:
        written = library.theorems[theorem.name]
        if "." not in theorem.name and Path(written.at.source.name).resolve() in own:
            checked.append(written)
            for example in written.examples:
                run_example(example, theorem, library.pool, report)
    return checked
