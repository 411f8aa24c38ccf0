"""Writes the parts of a figure in the formal language."""

from collections.abc import Iterator, Sequence

from hgrdsl.readers.image.candidates import Subject
from hgrdsl.readers.image.figure import Corner, Figure, Ring
from hgrdsl.readers.image.regions import Shape, Sum, degrees_of

_PLAINLY_MAJOR = 186


class Phrasing:
    def __init__(self, figure: Figure, names: Sequence[str]) -> None:
        self._figure, self._names = figure, names

    def names(self, *points: int) -> str:
        return ", ".join(self._names[point] for point in points)

    def incidences(self) -> Iterator[str]:
        for first, *inner, last in self._figure.lines:
            for point in inner:
                yield f"PointLiesOnLine({self.names(point)}, Line({self.names(first, last)}))"
        for ring in self._figure.rings:
            yield self._circle(ring)
            yield from (
                f"PointLiesOnCircle({self.names(p)}, {self._circle(ring)})" for p in ring.rim
            )

    def measure(self, subject: Subject) -> str:
        if subject.kind == "diameter":
            rings = (ring for ring in self._figure.rings if ring.centre == subject.points[0])
            return f"DiameterOf({self._circle(max(rings, key=lambda ring: ring.circle.radius))})"
        measure = (
            f"{'LengthOf' if subject.kind == 'segment' else 'MeasureOf'}({self.subject(subject)})"
        )
        return f"360 - {measure}" if subject.kind == "reflex" else measure

    def subject(self, subject: Subject) -> str:
        if subject.kind != "arc":
            return (
                f"{'Line' if subject.kind == 'segment' else 'Angle'}({self.names(*subject.points)})"
            )
        first, centre, second = subject.points
        rim = self._ring_through(centre, first).rim
        following = rim[(rim.index(first) + 1) % len(rim)]
        if following != second:
            return f"Arc({self.names(first, following, second)})"
        return self._sized(f"Arc({self.names(first, second)})", subject.points)

    def could_be_mistaken(self, arc: Subject, degrees: float | None) -> bool:
        """Whether it has no inner point, and its size may say that it is the other on its ends."""
        name, drawn = self.subject(arc), degrees_of(Corner(*arc.points), self._figure)
        is_other = name.startswith("Major") != (degrees > 180) if degrees else 150 < drawn < 215
        return name.count(",") == 1 and is_other

    def circle_through(self, centre: int, point: int) -> str:
        return self._circle(self._ring_through(centre, point))

    def _ring_through(self, centre: int, point: int) -> Ring:
        return next(r for r in self._figure.rings if r.centre == centre and point in r.rim)

    def area(self, terms: Sum) -> str:
        def of(shape: Shape) -> str:
            if shape.ring and shape.kind == "Semicircle":
                return f"AreaOf({self._circle(shape.ring)}) / 2"
            return f"AreaOf({self.shape(shape)})"

        return " ".join(f"{'+-'[sign < 0]} {of(shape)}" for sign, shape in terms).removeprefix("+ ")

    def length(self, sides: list[Shape]) -> str:
        def of(side: Shape) -> str:
            if side.ring and side.kind != "Arc":
                return f"CircumferenceOf({self._circle(side.ring)})" + " / 2" * (
                    side.kind == "Semicircle"
                )
            return (
                f"LengthOf({self.subject(Subject('arc' if side.ring else 'segment', side.points))})"
            )

        return " + ".join(map(of, sides))

    def shape(self, shape: Shape) -> str:
        if shape.ring and shape.kind == "Circle":
            return self._circle(shape.ring)
        named = f"{shape.kind}({self.names(*shape.points)})"
        return self._sized(named, shape.points) if shape.ring else named

    def _sized(self, part: str, arc: tuple[int, ...]) -> str:
        return f"Major({part})" if degrees_of(Corner(*arc), self._figure) > _PLAINLY_MAJOR else part

    def _circle(self, ring: Ring) -> str:
        concentric = [other for other in self._figure.rings if other.centre == ring.centre]
        label = f", radius_{concentric.index(ring)}" * (len(concentric) > 1)
        return f"Circle({self.names(ring.centre)}{label})"
