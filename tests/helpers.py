import os
from pathlib import Path

import hgrdsl
from hgrdsl.batch import Solver
from hgrdsl.compiler.diagnostics import Report
from hgrdsl.compiler.library import compile_library
from hgrdsl.compiler.source import Source
from hgrdsl.readers.hgp import problem_from_hgp
from hgrdsl.runtime.hologram.setup import Setup
from hgrdsl.runtime.matching.matcher import Matcher
from hgrdsl.runtime.proofs.script import tidy_binding
from hgrdsl.runtime.search.state import State
from hgrdsl.runtime.text.notation import figure_text

ROOT = Path(__file__).parent.parent
EMPTY = hgrdsl.Pool()


def library_of(text):
    report = Report()
    library = compile_library([Source("test.hgm", text)], report)
    assert not report.errors(), "\n".join(map(str, report.errors()))
    return library


def problem_of(text):
    return problem_from_hgp(Source("test.hgp", text))


def solve_text(text, pool, **options):
    return hgrdsl.solve(problem_of(text), pool, **options)


def state_of(text, pool=EMPTY):
    return State(Setup(problem_of(text), pool).as_drawn())


def matches_of(body, problem):
    """Where a theorem with this body matches, each as the run of its names' values."""
    pool = library_of(f"theorem t {{ {body} }}").pool
    state, theorem = state_of(problem, pool), pool.theorems[0]
    hologram, found = state.hologram, Matcher(theorem.plan, state.view).poll()
    bindings = (
        tidy_binding(theorem, dict(zip(theorem.plan.names, row, strict=True)), hologram.names)
        for row in found
    )
    return sorted(
        "".join(figure_text(value, hologram.names) for value in b.values()) for b in bindings
    )


class DyingSolver(Solver):
    """Kills its process on the problem with the id 13."""

    def __call__(self, entry):
        if entry.id == "13":
            os._exit(9)
        return super().__call__(entry)
