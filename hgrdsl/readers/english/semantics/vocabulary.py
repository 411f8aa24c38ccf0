"""The modules that give words their meanings. Each enters its own when it is imported."""

from hgrdsl.readers.english.semantics import (  # noqa: F401
    adjectives,
    angles,
    arcs,
    cevians,
    chords,
    circles,
    clauses,
    lines,
    measures,
    motions,
    numbers,
    parts,
    places,
    points,
    polygons,
    regions,
    settings,
    tangents,
    verbs,
)
