"""Whether what is known so far forces a statement, even while its variables are unknown."""

from hgrdsl.runtime.algebra import polynomials
from hgrdsl.runtime.algebra.elimination import ONE, Form, form_of
from hgrdsl.runtime.algebra.linear import LinearSystem
from hgrdsl.runtime.algebra.nonlinear.coupled import is_small
from hgrdsl.runtime.algebra.numbers import divide, sign
from hgrdsl.runtime.algebra.polynomials import Polynomial
from hgrdsl.runtime.algebra.propagation import Propagator
from hgrdsl.runtime.provenance import Joint, Reason


def entails_zero(algebra: Propagator, polynomial: Polynomial) -> Reason | None:
    linear = algebra.linear
    if polynomials.degree(polynomial) <= 1:
        if not linear.may_vanish(polynomial):
            return None
        form = form_of(polynomial)
        return None if linear.reduce(form) else linear.because(form)
    if linear.may_vanish(polynomial):
        local, reasons = linear.localize(polynomial)
        if local:
            local, reasons = linear.expand(polynomial)
        if not local:
            return Joint(*reasons)
    if not algebra.waiting():
        return None
    if len(polynomial) == 2:
        return algebra.proportions().entails(polynomial)
    return algebra.coupled().entails(polynomial) if is_small(linear, polynomial) else None


def entails_positive(algebra: Propagator, polynomial: Polynomial, strictly: bool) -> Reason | None:
    """Decides from the variables' ranges, helped by at most one stated inequality."""
    linear = algebra.linear
    local, reasons = linear.localize(polynomial)
    if polynomials.degree(local) > 1:
        all_positive = all(linear.ranges[v].positive for v in polynomials.variables_of(local))
        if all_positive and all(sign(factor) > 0 for factor in local.values()):
            return Joint(*reasons)
        return None
    form = form_of(local)
    if _bounded_below(linear, form, strictly):
        return Joint(*reasons)
    reduced = linear.reduce(form)
    if _bounded_below(linear, reduced, strictly):
        return Joint(*reasons, linear.because_reduced(form))
    column = max(reduced, default=ONE)
    # Which variables are pivots must not matter, so their ranges count too.
    for pivot, row in linear.alike(reduced) if column != ONE else ():
        share, rest = divide(reduced[column], row[column]), dict(form)
        polynomials.accumulate(rest, {pivot: 1}, -share)
        if _bounded_below(linear, {**linear.reduce(rest), pivot: share}, strictly):
            return Joint(*reasons, linear.because_reduced(rest))
    related = {*polynomials.variables_of(polynomial), *reduced}
    for known in algebra.inequalities:
        if len(known.variables) > 1 and not related >= {*known.variables}:
            continue
        if column == ONE or known.sign == "!=" or polynomials.degree(known.polynomial) > 1:
            continue
        known_form = form_of(known.polynomial)
        weight = divide(linear.reduce(known_form).get(column, 0), reduced[column])
        if sign(weight) > 0:
            rest = dict(form)
            polynomials.accumulate(rest, known_form, divide(-1, weight))
            if _bounded_below(linear, linear.reduce(rest), strictly and known.sign != ">"):
                return Joint(*reasons, known, linear.because_reduced(rest))
    return None


def entails_nonzero(algebra: Propagator, polynomial: Polynomial) -> Reason | None:
    """It has a known sign, or is a multiple of something that is stated not to be zero."""
    for factor in (1, -1):
        if reason := entails_positive(algebra, polynomials.add({}, polynomial, factor), True):
            return reason
    stated = [known for known in algebra.inequalities if known.sign in ("!=", ">")]
    ours, reasons = algebra.linear.expand(polynomial) if stated else ({}, [])
    free = algebra.linear.free_variables(polynomial)
    for known in stated if ours else ():
        if algebra.linear.free_variables(known.polynomial) & free:
            theirs, more = algebra.linear.expand(known.polynomial)
            if theirs.keys() == ours.keys():
                ratio = divide(ours[max(ours)], theirs[max(ours)])
                if not polynomials.add(ours, theirs, -ratio):
                    return Joint(known, *reasons, *more)
    return None


def _bounded_below(linear: LinearSystem, form: Form, strictly: bool) -> bool:
    least = linear.extreme(form, -1)
    if least is None or least:
        return least is not None and sign(least) > 0
    ranges = linear.ranges
    reached = all(sign(f) < 0 or ranges[c].low_included for c, f in form.items() if c != ONE)
    return not (strictly and reached)
