"""A line on each word of the language, for hover and completion."""

from hgrdsl.runtime.primitives.registry import BUILT_IN

KEYWORDS = {
    "theorem": "Declares a theorem: a pattern, and what follows wherever it is found.",
    "define": "Names a relation, which is both stated and recognised, or with `=` a measure.",
    "let": "Names an expression for what follows: `let s = perimeter(p) / 2`.",
    "in terms of": "Asks for a formula: `find area(w) in terms of r`.",
    "pattern": "The relations to look for. Using a name here declares it.",
    "constraints": "What the facts so far must entail.",
    "visual": "Tests on the drawing. Only a true one fires.",
    "expansion": "Relations, values and new points to add.",
    "equations": "Equations and inequalities to add.",
    "relation": "The sentence that a solution shows. `{A}` stands for what `A` matched.",
    "cost": "A hint from 0 to 9. Cheap theorems are tried first, and a solution folds 0 away.",
    "example": "A problem in which the theorem must fire, and the value come out.",
    "nonexample": "A problem in which the theorem must not fire.",
    "given": "The facts of a problem.",
    "figure": "The positions of a problem's points.",
    "find": "The target of a problem.",
    "prove": "A relation or a comparison that a problem asks to have proved.",
    "new": "Names points that the expansion constructs.",
    "not": "Holds while the statement is not known. It only suppresses matches.",
    "for": "Runs over each run of consecutive corners: `for A, B in p`.",
    "or": "Either statement holds.",
    "and": "Both statements hold.",
    "may be": "Lets the names on the left bind the same things as those on the right.",
    "pi": "The number π.",
    "sum": "Adds an expression over a polygon: `sum(length(A, B) for A, B in p)`.",
}


def help_on(word: str) -> str:
    return " ".join(dict.fromkeys(record.help for record in BUILT_IN[word]))
