"""Turns a target to find into a claim. Figures suggest the value, and the prover must derive it."""

from fractions import Fraction

import numpy as np

from hgrdsl.runtime.closure.setting import Setting
from hgrdsl.runtime.closure.transfer import as_rational
from hgrdsl.runtime.ir.terms import Term, call, names_in
from hgrdsl.runtime.models.evaluation import Calculator
from hgrdsl.runtime.models.scene import Placement
from hgrdsl.runtime.thresholds.precision import AGREEMENT


def value_in(setting: Setting, figures: Placement) -> Term | None:
    """A fraction or the square root of one, if the target has that size in all the figures."""
    if not {*names_in(setting.target)} <= figures.keys():
        return None
    with np.errstate(all="ignore"):
        sizes = np.ravel(Calculator().amount(setting.target, figures).value)
    size = float(np.median(sizes))
    if not (abs(sizes - size) <= AGREEMENT * max(abs(size), 1)).all():
        return None
    if abs(size) < AGREEMENT:
        return Fraction(0)
    if ratio := as_rational(abs(size)):
        return ratio if size > 0 else -ratio
    return call("sqrt", square) if size > 0 and (square := as_rational(size**2)) else None
