"""Functions of one number. Angles are in degrees."""

from hgrdsl.runtime.primitives.records import Function, Unit
from hgrdsl.runtime.primitives.registry import register
from hgrdsl.runtime.primitives.signatures import in_order, takes

_RATIO, _INVERSE = (Unit.DEGREES, Unit.PLAIN), (Unit.PLAIN, Unit.DEGREES)

register(
    *(
        Function(name=name, signature=takes("number"), symmetries=in_order, units=units, help=help)
        for name, units, help in (
            ("sqrt", None, "The square root."),
            ("abs", None, "The absolute value."),
            ("sin", _RATIO, "The sine of an angle in degrees."),
            ("cos", _RATIO, "The cosine of an angle in degrees."),
            ("tan", _RATIO, "The tangent of an angle in degrees."),
            ("asin", _INVERSE, "The inverse sine, in degrees."),
            ("acos", _INVERSE, "The inverse cosine, in degrees."),
            ("atan", _INVERSE, "The inverse tangent, in degrees."),
        )
    )
)
