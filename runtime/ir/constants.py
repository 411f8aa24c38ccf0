"""The exact values of expressions that have no names in them."""

from fractions import Fraction

from hgrdsl.runtime.algebra import functions, numbers
from hgrdsl.runtime.algebra.numbers import Irrational, Number, lowest
from hgrdsl.runtime.errors import UndecidedError, UndefinedError
from hgrdsl.runtime.ir.terms import Call, Term
from hgrdsl.runtime.ir.vocabulary import OPERATORS, is_numeric_function
from hgrdsl.runtime.thresholds.limits import HIGHEST_POWER

POWER_LIMIT = f"the power of a measure must be a fraction of whole numbers up to {HIGHEST_POWER}"


def fold(operation: str, values: list[Number]) -> Number:
    """Applies an operator or a function to exact numbers."""
    match operation, values:
        case "pi", []:
            return numbers.PI
        case "negative", [value]:
            return -value
        case "+", [left, right]:
            return left + right
        case "-", [left, right]:
            return left - right
        case "*", [left, right]:
            return left * right
        case "/", [left, right]:
            return numbers.divide(left, right)
        case "^", [left, right]:
            return numbers.power(left, right)
    return functions.evaluate(operation, values[0])


def is_constant(term: Term) -> bool:
    """Having no names is not enough: a reader leaves a call like `x(3)` for the pool to judge."""
    if not isinstance(term, Call):
        return isinstance(term, Fraction)
    is_function = is_numeric_function(term.head) and len(term.args) == 1
    is_foldable = is_function or term.head in OPERATORS or term == Call("pi")
    return is_foldable and all(map(is_constant, term.args))


def constant_value(term: Term) -> Number:
    """The value of an expression that has no names in it."""
    if isinstance(term, Fraction):
        return lowest(term)
    assert isinstance(term, Call)
    return fold(term.head, [constant_value(arg) for arg in term.args])


def why_undefined(term: Term) -> str | None:
    """Why an operation can never have a value, given that its operands have."""
    if not isinstance(term, Call):
        return None
    try:
        if is_constant(term):
            float(constant_value(term))
        elif term.head == "/" and is_constant(term.args[1]) and not constant_value(term.args[1]):
            return "division by zero"
        elif term.head == "^" and not is_constant(term.args[1]):
            return "an exponent must be a constant"
        elif term.head == "^":
            exponent = constant_value(term.args[1])
            if isinstance(exponent, Irrational):
                return POWER_LIMIT
            if max(abs(exponent.numerator), exponent.denominator) > HIGHEST_POWER:
                return POWER_LIMIT
    except UndecidedError as error:
        # The solver takes such a number as unknown, which an exponent cannot be.
        return str(error) if term.head == "^" and is_undecided(term.args[1]) else None
    except UndefinedError as error:
        return str(error)
    except OverflowError:
        return "a number is too large"
    return None


def is_undecided(term: Term) -> bool:
    """Whether an expression with no names in it needs a number that may or may not be zero."""
    try:
        constant_value(term)
    except UndecidedError:
        return True
    return False
