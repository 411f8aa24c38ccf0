"""`hgrc replay`."""

import sys
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

import click

from hgrdsl import api
from hgrdsl.cli.options import pool_options, timeout_option
from hgrdsl.readers.files import Entry, entries_in, results_in
from hgrdsl.runtime.errors import HgrError, ReplayError
from hgrdsl.runtime.ir.theorem import Pool


@click.command()
@click.argument("problem", type=click.Path(path_type=Path))
@click.argument("proof", type=click.Path(path_type=Path))
@pool_options
@timeout_option
def replay(problem: Path, proof: Path, make_pool: Callable[[], Pool], timeout: float) -> None:
    """Check PROOF, as saved by `hgrc solve --format json`, against PROBLEM, with no search.

    For a batch of problems, PROOF has their results in the same order. Those with neither an answer
    nor candidates are skipped. The exit status is 0 if there is a proof and every one holds.
    """
    problems, results = entries_in(problem), results_in(proof)
    pool = make_pool()
    held = failed = 0
    for entry, saved in zip_longest(problems, results):
        if entry is None or saved is None:
            raise ReplayError(
                f"{proof} has {'fewer' if entry else 'more'} results than {problem} has problems"
            )
        if isinstance(saved.content, dict) and not _has_steps(saved.content):
            click.echo(f"{entry.id}: not solved, so there is no proof")
            continue
        fault = _fault(entry, saved, pool, timeout)
        held, failed = held + (not fault), failed + bool(fault)
        click.echo(f"{entry.id}: {f'fails: {fault}' if fault else 'holds'}")
    sys.exit(0 if held and not failed else 1)


def _has_steps(result: dict[str, object]) -> bool:
    return result.get("status", "solved") == "solved" or bool(result.get("candidates"))


def _fault(entry: Entry, saved: Entry, pool: Pool, timeout: float) -> HgrError | None:
    if isinstance(saved.content, HgrError):
        return saved.content
    try:
        api.replay(entry.read(), saved.content, pool, timeout)  # type: ignore[arg-type]
    except HgrError as error:
        return error
    return None
