"""Whether what is known so far forces a statement, even while its variables are unknown."""

from hgrdsl.runtime.algebra import polynomials
from hgrdsl.runtime.algebra.elimination import ONE, Form, form_of
from hgrdsl.runtime.algebra.linear import LinearSystem
from hgrdsl.runtime.algebra.nonlinear.coupled import is_small
from hgrdsl.runtime.algebra.numbers import divide, sign
from hgrdsl.runtime.algebra.polynomials import Polynomial
from hgrdsl.runtime.algebra.propagation import Propagator
from hgrdsl.runtime.algebra.rough import RoughForm, accumulate_roughly, may_be_bounded_below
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
    rough = linear.reduce_roughly(form)
    is_hopeful = may_be_bounded_below(rough, linear.ranges)
    if is_hopeful and _bounded_below(linear, linear.reduce(form), strictly):
        return Joint(*reasons, linear.because_reduced(form))
    if rough.keys() <= {ONE}:
        return None
    related = {*polynomials.variables_of(polynomial), *rough}
    found = _by_a_pivot(linear, form, rough, strictly) or _by_an_inequality(
        algebra, form, rough, strictly, related
    )
    return Joint(*reasons, *found) if found else None


def _by_a_pivot(linear: LinearSystem, form: Form, rough: RoughForm, strictly: bool) -> list[Reason]:
    """Which variables are pivots must not matter, so their ranges count too."""
    column = max(rough)
    for pivot, row in linear.alike(rough):
        weight = rough[column] / float(row[column])
        left = accumulate_roughly(dict(rough), linear.reduce_roughly({pivot: 1}), -weight)
        if may_be_bounded_below(left | {pivot: weight}, linear.ranges):
            share, rest = divide(linear.reduce(form).get(column, 0), row[column]), dict(form)
            polynomials.accumulate(rest, {pivot: 1}, -share)
            if share and _bounded_below(linear, {**linear.reduce(rest), pivot: share}, strictly):
                return [linear.because_reduced(rest)]
    return []


def _by_an_inequality(
    algebra: Propagator, form: Form, rough: RoughForm, strictly: bool, related: set[int]
) -> list[Reason]:
    linear, column = algebra.linear, max(rough)
    for known in algebra.inequalities:
        if len(known.variables) > 1 and not related.issuperset(known.variables):
            continue
        if known.sign == "!=" or polynomials.degree(known.polynomial) > 1:
            continue
        theirs = linear.reduce_roughly(known_form := form_of(known.polynomial))
        if theirs.get(column, 0) * rough[column] <= 0:
            continue
        left = accumulate_roughly(dict(rough), theirs, -rough[column] / theirs[column])
        if may_be_bounded_below(left, linear.ranges):
            ours, its = (linear.reduce(each).get(column, 0) for each in (form, known_form))
            if sign(ours) * sign(its) > 0:
                rest = dict(form)
                polynomials.accumulate(rest, known_form, -divide(ours, its))
                if _bounded_below(linear, linear.reduce(rest), strictly and known.sign != ">"):
                    return [known, linear.because_reduced(rest)]
    return []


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
