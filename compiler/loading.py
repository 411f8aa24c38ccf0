"""Finds source files, and gives their library from the cache where it can.

The bundled library is compiled once, and a user's files are compiled as a layer over it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import hgrdsl.theorems
from hgrdsl.compiler.cache import cached
from hgrdsl.compiler.checked import Library
from hgrdsl.compiler.diagnostics import Diagnostic, Report, TheoremError
from hgrdsl.compiler.shipped import shipped_pool
from hgrdsl.compiler.source import Source, read_source
from hgrdsl.runtime.errors import UnreadableFileError
from hgrdsl.runtime.ir.theorem import Pool


def sound_library(paths: Iterable[Path], *, bundled: bool) -> Library:
    """Raises `TheoremError` with every error found."""
    return compile_or_raise(pool_sources(paths, bundled=bundled))


def sound_pool(paths: Sequence[Path], *, bundled: bool) -> Pool:
    """As `sound_library`, where nothing but the pool is needed."""
    sources = pool_sources(paths, bundled=bundled)
    if bundled and not paths and (pool := shipped_pool(sources)):
        return replace(pool, has_bundled=True)
    return compile_or_raise(sources).pool


def compile_or_raise(sources: Sequence[Source]) -> Library:
    report = Report()
    library = load_library(sources, report)
    if errors := report.errors():
        raise TheoremError(errors)
    return library


def pool_sources(paths: Iterable[Path], *, bundled: bool) -> list[Source]:
    sources = read_sources(paths)
    return with_bundled(sources) if bundled else sources


def read_sources(paths: Iterable[Path], suffixes: Sequence[str] = (".hgm",)) -> list[Source]:
    files = {file.resolve(): file for path in paths for file in files_in(path, suffixes)}
    return [read_source(file) for file in files.values()]


def files_in(path: Path, suffixes: Sequence[str]) -> list[Path]:
    if not path.exists():
        raise UnreadableFileError(f"{path}: no such file or folder")
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() in suffixes and file.is_file())
    # Hidden folders hold environments, and hidden files are editors' temporary copies.
    return sorted(f for f in found if not any(p.startswith(".") for p in f.relative_to(path).parts))


def with_bundled(named: Sequence[Source]) -> list[Source]:
    """The bundled sources, then the others. A bundled file, or a copy of one, shadows nothing."""
    folder = Path(hgrdsl.theorems.__file__).parent
    bundled = [
        Source(str(path), path.read_text("utf-8"), bundled=True)
        for path in files_in(folder, (".hgm",))
    ]
    places: dict[object, int] = {source.text: index for index, source in enumerate(bundled)}
    places |= {Path(source.name).resolve(): index for index, source in enumerate(bundled)}
    own = []
    for source in named:
        index = places.get(Path(source.name).resolve(), places.get(source.text))
        if index is None:
            own.append(source)
        else:
            bundled[index] = replace(source, bundled=True)
    return bundled + own


def load_library(sources: Sequence[Source], report: Report, store: bool = True) -> Library:
    """`store` is whether to write the user's layer to the cache."""
    bundled = [source for source in sources if source.bundled]
    base, diagnostics = cached(["base"], lambda: _compiled(bundled, None), bundled)
    library = base
    if len(bundled) < len(sources):
        layer, own_diagnostics = cached(
            ["layer", *(source.name for source in sources if not source.bundled)],
            lambda: _compiled(sources, base),
            sources,
            store,
        )
        library, diagnostics = _overlaid(base, layer), diagnostics + own_diagnostics
    report.extend(diagnostics)
    warnings = tuple(found.headline() for found in diagnostics if found.code == "shadows")
    pool = replace(library.pool, warnings=warnings, has_bundled=bool(bundled))
    return replace(library, pool=pool)


def _compiled(sources: Sequence[Source], base: Library | None) -> tuple[Library, list[Diagnostic]]:
    from hgrdsl.compiler.library import compile_library

    report = Report()
    return compile_library(sources, report, base), report.diagnostics()


def _overlaid(base: Library, layer: Library) -> Library:
    if layer.replaces is None:
        return layer
    kept = [theorem for theorem in base.pool if theorem.name not in layer.replaces]
    return Library(
        # At equal cost a user's theorem comes first, so that it is seen at work.
        Pool((*layer.pool, *kept), layer.pool.definitions),
        {**layer.theorems, **{theorem.name: base.theorems[theorem.name] for theorem in kept}},
        {**base.definitions, **layer.definitions},
        {**base.certificates, **layer.certificates},
    )


@cache
def bundled_pool() -> Pool:
    return sound_pool((), bundled=True)
