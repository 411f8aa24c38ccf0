"""Finds the source files and theorems that a command names."""

from collections.abc import Sequence
from pathlib import Path

import click

from hgrdsl.compiler.checked import CheckedTheorem, Library
from hgrdsl.compiler.diagnostics import did_you_mean
from hgrdsl.compiler.loading import read_sources, sound_library
from hgrdsl.compiler.source import Source
from hgrdsl.compiler.verification.checks import written_in
from hgrdsl.runtime.errors import UnreadableFileError
from hgrdsl.runtime.ir.theorem import Theorem


def sources_in(paths: Sequence[Path], suffixes: Sequence[str] = (".hgm",)) -> list[Source]:
    sources = read_sources(paths, suffixes)
    if not sources:
        raise UnreadableFileError(
            f"{', '.join(map(str, paths))}: no {' or '.join(suffixes)} file here"
        )
    return sources


def named_theorem(
    name: str, paths: Sequence[Path], no_bundled: bool
) -> tuple[Library, CheckedTheorem, Theorem]:
    """`name` may also be a `.hgm` file that holds just one theorem."""
    is_file = name.lower().endswith(".hgm")
    library = sound_library([*paths, Path(name)] if is_file else paths, bundled=not no_bundled)
    if is_file:
        own = [theorem.name for theorem in written_in(library, read_sources([Path(name)]))]
        if len(own) != 1:
            raise click.UsageError(
                f"{name} has {len(own)} theorems: name one, and add --theorems {name}"
            )
        [name] = own
    if name not in library.theorems:
        hint = did_you_mean(name, library.theorems) or "load its file with --theorems"
        raise click.UsageError(f"there is no theorem `{name}`; {hint}")
    return library, library.theorems[name], library.pool.by_name[name]
