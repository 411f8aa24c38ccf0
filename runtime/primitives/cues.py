"""Relations that say only that a measure has been spoken of.

A theorem with one in its pattern costs nothing in a problem that has no use for the measure.
"""

from hgrdsl.runtime.primitives.reals import always
from hgrdsl.runtime.primitives.records import Relation, no_strokes
from hgrdsl.runtime.primitives.signatures import in_order, takes

HAS_BOUND = "has_bound"


def cue(name: str, signature: str, measure: str) -> Relation:
    return Relation(
        name=name,
        signature=takes(signature),
        symmetries=in_order,
        meaning=lambda demands, *figures: None,
        polynomial=always,
        notation=None,
        strokes=no_strokes,
        is_layout=True,
        barred_from=("prove",),
        instead="it states nothing of the figure",
        help=f"The problem or a theorem has spoken of {measure}.",
    )
