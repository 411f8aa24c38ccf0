"""Copies a hologram, sharing all that never changes: rows, numbers, equations and reasons."""

import copy
from collections import defaultdict
from typing import Any

from hgrdsl.runtime.algebra.elimination import Elimination
from hgrdsl.runtime.algebra.linear import LinearSystem
from hgrdsl.runtime.algebra.nonlinear.coupled import CoupledEquations
from hgrdsl.runtime.algebra.ratios import Proportions
from hgrdsl.runtime.algebra.system import Algebra
from hgrdsl.runtime.deadline import Deadline
from hgrdsl.runtime.hologram.drawing import Drawing
from hgrdsl.runtime.hologram.expressions import Expressions
from hgrdsl.runtime.hologram.facts import Facts
from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.hologram.lines import Betweens, Lines
from hgrdsl.runtime.hologram.quantities import Quantities
from hgrdsl.runtime.hologram.table import Table

_PARTS = {
    *(Hologram, Facts, Lines, Betweens, Drawing, Quantities, Expressions),
    *(Algebra, LinearSystem, Elimination, Proportions, CoupledEquations),
}
_CHANGING = {*_PARTS, Table, Deadline, dict, defaultdict, list, set}


def forked(hologram: Hologram, deadline: Deadline) -> Hologram:
    """`copy.deepcopy` would do the same far more slowly, since it walks every tuple."""
    twins: dict[int, Any] = {id(hologram.deadline): deadline}

    def twin_of(value: Any) -> Any:
        if id(value) in twins:
            return twins[id(value)]
        kind = type(value)
        twin = twins[id(value)] = (
            copy.copy(value) if kind in _PARTS or kind is Table else value.copy()
        )
        if kind is list:
            if not _CHANGING.isdisjoint(map(type, twin)):
                twin[:] = [twin_of(part) if type(part) in _CHANGING else part for part in twin]
        elif kind not in (set, Table):
            parts = vars(twin) if kind in _PARTS else twin
            if not _CHANGING.isdisjoint(map(type, parts.values())):
                parts.update({k: twin_of(v) for k, v in parts.items() if type(v) in _CHANGING})
        return twin

    fork: Hologram = twin_of(hologram)
    return fork
