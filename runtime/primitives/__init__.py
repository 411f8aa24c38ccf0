"""The built-in words of the language, each as one record in the file of its subject.

`records` says what a record holds, and `registry` looks them up. Importing the package registers
every subject.
"""

# A word's overloads are listed in the order of these imports.
from hgrdsl.runtime.primitives import lines, angles, polygons, circles, sides, functions  # isort: skip
from hgrdsl.runtime.primitives import directed, incidence, positions  # isort: skip

__all__ = [
    "angles",
    "circles",
    "directed",
    "functions",
    "incidence",
    "lines",
    "polygons",
    "positions",
    "sides",
]
