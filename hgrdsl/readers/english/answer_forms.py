"""Sets aside what is said of the letters in an answer, as in "m/n, where m and n are coprime"."""

import re
from dataclasses import dataclass, field

_LETTERS = r"`?[a-z]\b(?:(?: ?,)? (?:and )?`?[a-z]\b|,`?[a-z]\b)*"
_OF_INTEGERS = (
    r"(?:(?:is|are|has|have) (?:an? )?(?:both |all )?"
    r"(?:(?:relatively prime|coprime|positive|nonnegative|square ?free|integers?|whole numbers?)"
    r"(?: and(?= [a-z]{3}))? ?)+"
    r"|(?:is )?not divisible by (?:the square of any prime(?: number)?"
    r"|any perfect square other than 1)"
    r"|(?:has|have) no (?:perfect )?square factors?(?: \(?(?:greater|other) than 1 ?\)?)?"
    r"|is the product of distinct primes"
    r"|is as small as possible|(?:has|have) no common factors?)"
)
_DECLARATION = re.compile(
    rf"(?:,? ?(?:where|and|such that|with) |, ?){_LETTERS} {_OF_INTEGERS}"
    rf"(?: ?(?:that |and )?{_OF_INTEGERS})*"
    rf"|,? ?for (?:some )?(?:relatively prime |positive )*integers? {_LETTERS}"
)
_FORM_OF_THE_ANSWER = re.compile(r"(?i)(?<=your answer) in the form [^,]*")
_CAN_BE_WRITTEN = re.compile(
    r"\b(?:(?:can|may) be|is|be) (?:expressed|written|represented)"
    r"(?: +(?:as|in) +(?:an? |the )?(?:\w+ )?(?:form|fraction)\b| +in terms of pi)*"
    r"(?: +in simplest \w+ form(?: +in terms of pi)?)?(?: +as\b)?"
)


@dataclass
class Declarations:
    integers: set[str] = field(default_factory=set)
    positives: set[str] = field(default_factory=set)
    has_a_form: bool = False
    """Whether an answer is to be matched to a form such as m/n."""

    def taken_from(self, sentence: str) -> str:
        """Returns what is left of it."""
        if re.search(r"(?i)your answer in the form", sentence):
            return _FORM_OF_THE_ANSWER.sub("", _DECLARATION.sub("", sentence))
        sentence, count = _CAN_BE_WRITTEN.subn("is", sentence)
        self.has_a_form |= bool(count) or bool(re.search("lowest terms|simplest", sentence))
        for declared in _DECLARATION.findall(sentence):
            letters = re.findall(r"\b[a-z]\b(?! positive| whole| nonneg)", declared)
            self.has_a_form |= bool(re.search("prime|square|factor|small", declared))
            self.integers.update(letters if re.search("integer|whole", declared) else ())
            self.positives.update(letters if "positive" in declared else ())
        return _DECLARATION.sub("", sentence)
