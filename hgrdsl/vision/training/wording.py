"""What the labels of rendered figures say, in the recogniser's alphabet."""

from collections.abc import Callable
from random import Random
from string import ascii_lowercase, ascii_uppercase

_UNITS = ("cm", "cm", "m", "m", "mm", "km", "in.", "in", "ft", "yd", "mi", "cm", "ft", "units")
_EXPRESSIONS = (
    *("{v}", "{v}", "{v}", "{v}", "{d}{v}", "{d}{v}", "{v} {s} {n}", "{v} {s} {d}"),
    *("{d}{v} {s} {n}", "{d}{v} {s} {n}", "{d}{v} {s} {d}", "{n}{v} {s} {n}", "{n}{v} {s} {d}"),
)
_RARER_EXPRESSIONS = (
    *(
        "{n} - {v}",
        "{n} {s} {d}{v}",
        "{d}{v} {s} {d}{w}",
        "{d}({v} {s} {d})",
        "{n}{v}",
        "{v} + {w}",
    ),
    *("{v}² {s} {n}", "{d}{v}²", "{v}²", "⟨{d}|{d}⟩{v}", "⟨{d}|{d}⟩{v} {s} {n}", "⟨{v}|{d}⟩"),
    *("⟨{d}{v}|{d}⟩ {s} {d}", "{d}.{d}{v} {s} {d}", "{v}√{d}⌉", "{d}{v} {s} {n}.{d}", "{v}/{d}"),
)
_RARER_NUMBERS = (
    *(
        "{d}√{d}⌉",
        "{d}√{d}⌉",
        "√{d}⌉",
        "√{n}⌉",
        "{n}√{d}⌉",
        "⟨{d}|{d}⟩",
        "{d}⟨{d}|{d}⟩",
        "⟨{n}|{d}⟩",
    ),
    *("{n}⟨{d}|{d}⟩", "⟨√{d}⌉|{d}⟩", "{d}π", "{d}/{d}", "0.{n}", "{n}0", "{d},{d}", "{n}.{n}"),
)


class Wording:
    """One figure's habits: its unit, its spacing, and whether it uses algebra."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._unit = random.choice(_UNITS) if random.random() < 0.25 else ""
        self._space = " " * (random.random() < 0.75)
        self._algebra = random.choice((0.05, 0.25, 0.25, 0.8))
        self._scale = 10 ** random.uniform(0.6, 1.9)
        self._looseness = random.choice((0.02, 0.06, 0.2))
        common = ascii_uppercase[:7] + "OMNP"
        pool = common if random.random() < 0.4 else ascii_uppercase
        self._names = random.sample(pool, len(pool))
        self._numbers = list(range(1, 17))

    def name(self) -> str:
        chance, letter = self._random.random(), (self._names or ["A"]).pop()
        return letter + (
            "'" if chance < 0.05 else self._random.choice("₁₁₂₃") if chance < 0.065 else ""
        )

    def line_name(self) -> str:
        random = self._random
        return (
            "l" + random.choice("₁₂₃")
            if random.random() < 0.2
            else random.choice("abcdjklmnpqrstabmnlll")
        )

    def length(self, share: float) -> str:
        """For a segment that is this share of the figure's span."""
        random = self._random
        if random.random() < self._algebra:
            text = self._expression()
        elif random.random() < 0.14:
            text = self._filled(random.choice(_RARER_NUMBERS))
        else:
            size = share * self._scale * random.lognormvariate(0, self._looseness)
            text = f"{size:.1f}" if size < 1.5 or random.random() < 0.2 else str(round(size))
        return f"{text} {self._unit}" if self._unit and len(text) < 7 else text

    def angle(self, degrees: float) -> str:
        random = self._random
        if random.random() < 0.04:
            return random.choice("αβθ")
        if random.random() < self._algebra:
            text = self._expression()
            has_terms = any(sign in text for sign in "+-⟨")
            return (
                text
                if random.random() < 0.12
                else f"({text})°"
                if has_terms and random.random() < 0.85
                else f"{text}°"
            )
        size = max(degrees + random.gauss(0, 40 * self._looseness), 5)
        return (
            f"{size:.1f}°"
            if random.random() < 0.06
            else f"{size:.0f}" + "°" * (random.random() < 0.96)
        )

    def angle_number(self) -> str:
        number = self._numbers.pop(0) if self._numbers else 17
        return "∠" * (self._random.random() < 0.03) + str(number)

    def caption(self) -> str:
        forms = (
            "A = {n} {u}²",
            "A = {n}{d} {u}²",
            "A = {v} {u}²",
            "A = {n}.{d} {u}²",
            "({d})",
            "{d}.",
            "{P}{P} = {n}",
            "{P}{P} = {d}{v} {s} {d}",
            "{v} = {n}",
        )
        return self._filled(self._random.choice(forms))

    def anything(self) -> str:
        """So that every character is seen often, and nothing is guessed from its neighbours."""
        random = self._random
        word = "".join(random.choices(ascii_lowercase, k=random.randint(1, 5)))
        return random.choice(
            (
                word,
                self.name(),
                self.caption(),
                self._expression(),
                self._filled(random.choice(_RARER_NUMBERS)),
            )
        )

    def _expression(self) -> str:
        forms = self._random.choice((_EXPRESSIONS, _EXPRESSIONS, _RARER_EXPRESSIONS))
        return self._filled(self._random.choice(forms)).replace(" ", self._space)

    def _filled(self, form: str) -> str:
        random = self._random
        fillers: dict[str, Callable[[], str]] = {
            "{n}": lambda: str(random.choice((random.randint(10, 40), random.randint(10, 190)))),
            "{d}": lambda: str(random.randint(1, 9)),
            "{s}": lambda: random.choice("+-"),
            "{v}": lambda: random.choice(
                random.choice(("x", "xyz", "xyzabchrw", "abcdefghkmnpqrstuvw"))
            ),
            "{P}": lambda: random.choice(ascii_uppercase),
            "{w}": lambda: random.choice("yzb"),
            "{u}": lambda: random.choice(_UNITS).rstrip("."),
        }
        for hole, filler in fillers.items():
            while hole in form:
                form = form.replace(hole, filler(), 1)
        return form
