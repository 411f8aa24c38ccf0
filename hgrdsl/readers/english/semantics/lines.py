"""Nouns for lines, extensions and perpendiculars."""

from hgrdsl.readers.english.discourse.incidence import drawn, placed, points_on, put_on
from hgrdsl.readers.english.discourse.things import Extent, Line, Points, Thing, segment
from hgrdsl.readers.english.discourse.world import World
from hgrdsl.readers.english.errors import MisfitError
from hgrdsl.readers.english.semantics.heads import adjective
from hgrdsl.readers.english.semantics.naming import as_line, as_point, labelled
from hgrdsl.readers.english.semantics.phrase import Phrase, Things, noun, only
from hgrdsl.readers.english.semantics.reference import earlier
from hgrdsl.readers.english.semantics.shapes import how_many
from hgrdsl.runtime.ir.terms import call


@noun("line", "segment", "ray")
def _lines(phrase: Phrase) -> Things:
    world, extent = phrase.world, Extent(phrase.noun)
    lines: Things = [Line(ends, extent) for ends in phrase.take_names(2)]
    for tag in phrase.take_tags() if extent is Extent.LINE else ():
        lines.append(labelled(world, tag) or _free_line(world, extent, str(tag.term)))
    if not lines and (found := earlier(phrase)) and not phrase.complements:
        return found
    lines = lines or [_free_line(world, extent) for _ in range(how_many(phrase))]
    if extent is Extent.RAY and phrase.take_quality("opposite"):
        phrase.modifiers.append(adjective("opposite"))
    for line in lines:
        world.mention(line, phrase.noun)
        for end in (*starts_of(phrase), *phrase.take("to")):
            put_on(world, as_point(world, end), line)
    return lines


def _free_line(world: World, extent: Extent, label: str = "") -> Line:
    line = Line((world.loose_point(), world.loose_point()), extent)
    world.mention(line, "line", label=label)
    return line


@noun("extension")
def _extensions(phrase: Phrase) -> Things:
    past = phrase.take("through")
    lines = phrase.take_owners()
    if not lines:
        raise MisfitError("it does not say what is extended")
    return [extended(phrase.world, line, past[at : at + 1]) for at, line in enumerate(lines)]


def extended(world: World, thing: Thing, past: Things) -> Line:
    ends = drawn(world, as_line(world, thing))
    if not past:
        return Line(ends, Extent.EXTENSION)
    if (end := as_point(world, only(past))) not in ends:
        raise MisfitError("a line is extended past one of its ends")
    return Line(ends if end == ends[1] else ends[::-1], Extent.BEYOND)


@noun("perpendicular")
def _perpendiculars(phrase: Phrase) -> Things:
    world, names = phrase.world, phrase.take_names(2)
    starts = [
        as_point(world, p)
        for p in starts_of(phrase) or phrase.take("at") or phrase.take_place("through")
    ]
    bases = [as_line(world, line) for line in phrase.take("to") or phrase.take_owners()]
    if names and not starts and len(names) == len(bases):
        starts = [
            p
            for ends, base in zip(names, bases, strict=True)
            for p in ends
            if not world.is_new(p)
            and p not in points_on(world, base)
            and any(map(world.is_new, ends))
        ]
    if not bases or (len(starts) not in (0, 1, len(bases)) and len(bases) > 1):
        raise MisfitError("it does not say what they are perpendicular to")
    lines: Things = []
    for at in range(max(len(bases), len(starts), len(names))):
        base = drawn(world, bases[at % len(bases)])
        start = starts[at % len(starts)] if starts else None
        is_raised = start in points_on(world, Line(base))
        if names or is_raised or not start:
            line = Line(
                names[at] if names else (start or world.loose_point(), world.loose_point()),
                Extent.LINE,
            )
            world.state("perpendicular", segment(line), segment(base))
            feet = [end for end in line.points if start and not is_raised and end != start]
            for foot in feet[:1]:
                placed(world, "foot", str(start), *base, label=foot)
            lines.append(line)
        else:
            foot = world.new_name()
            size = call("distance", start, segment(base))
            lines.append(
                Line((start, foot), Extent.LINE, size, (call("foot", foot, start, *base),), base)
            )
    return lines


@noun("perpendicular bisector")
def _perpendicular_bisectors(phrase: Phrase) -> Things:
    world, names, tags = phrase.world, phrase.take_names(2), phrase.take_tags()
    bases = phrase.take_owners()
    if not bases or len(names or tags or bases) != len(bases):
        raise MisfitError("it does not say what is bisected")
    lines: Things = []
    for at, base in enumerate(bases):
        ends = drawn(world, as_line(world, base))
        if names:
            line = Line(names[at], Extent.LINE)
            world.state("perpendicular", segment(line), segment(ends))
            bisect_segment(world, line, ends)
        else:
            line = Line((placed(world, "midpoint", *ends), world.loose_point()), Extent.LINE)
            world.state("perpendicular_bisector", line.points[1], line.points[0], *ends)
        world.mention(line, phrase.noun, "line", label=str(tags[at].term) if tags else "")
        lines.append(line)
    return lines


def bisect_segment(world: World, line: Line, ends: Points) -> None:
    """The line's own end may be the midpoint, and the text may not say whether it is."""
    own = [end for end in drawn(world, line) if world.is_new(end) and end not in ends]
    shared = points_on(world, line) & points_on(world, Line(ends))
    if not shared and own and len(own) < 2:
        own = world.choose([own, []], repr)
    middle = placed(
        world,
        "midpoint",
        *ends,
        label=next(iter(sorted(shared) or own[:1] * (len(own) == 1)), None),
    )
    put_on(world, middle, Line(line.points, Extent.LINE))


def starts_of(phrase: Phrase) -> Things:
    return phrase.take("from") or list(filter(None, [phrase.world.start]))
