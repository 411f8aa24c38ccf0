"""Cuts a respelt sentence into tokens, each with all the classes of word that it may be."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches

from hgrdsl.readers.english.errors import UnreadError
from hgrdsl.readers.english.syntax.lexicon import Lexicon, plural, words
from hgrdsl.readers.english.syntax.spelling import EXTENTS
from hgrdsl.readers.english.syntax.tree import Token
from hgrdsl.runtime.thresholds.limits import MOST_DIGITS

POINT = r"[A-Z](?:_?\d+|_[A-Za-z])?(?:'(?!s\b))*"
_PIECE = re.compile(
    rf"(?:{POINT}(?![a-z]))+(?: (?:{POINT}(?![A-Za-z]))| (?<=\b[A-Z] )(?:{POINT}(?![a-z]))+)*"
    r"|`?[a-zα-ωΑ-Ω](?:_\w+)|`[a-z]|'s\b|‹[^›]*›|⟦\d+⟧|\\?[A-Za-z][a-z]*|\d+\.\d+|\d+|\.\d+|\S"
)
_LETTER = re.compile(r"`?[a-zα-ωΑ-Ω](?:_\w+)?")
_BESIDE_A_PRODUCT = re.compile(r"[-+*/^=<>(){}]|\d.*")
_SHAPES = {text: noun for noun, texts in words()["shapes"].items() for text in texts}
_FLOATING = ("each", "both", "all")
_QUOTED_AROUND = 3


class Tokenizer:
    """It remembers the everyday words that a text has given to figures."""

    def __init__(self, lexicon: Lexicon, warnings: list[str]) -> None:
        self._lexicon, self._warnings = lexicon, warnings
        self._everyday: dict[str, Token] = {}

    def tokens(self, sentence: str) -> list[Token]:
        tokens: list[Token] = []
        for token in self._words(_PIECE.findall(sentence)):
            last = tokens[-1] if tokens else Token("", {})
            if last.text in EXTENTS and "NAME" in token.senses:
                tokens[-1] = replace(token, detail=EXTENTS[last.text])
            elif token.text in ("angle", "triangle", "circle", "arc") and _repeats(last, token):
                continue
            elif (
                token.text == ":"
                and last.text.isalpha()
                and not last.senses.keys() & {"NAME", "LETTER", "pi"}
            ):
                tokens += [self._lexicon.entries[","]] * ("NOUN" in last.senses)
            elif token.senses and (token.text != "," or last.text not in ("", ",")):
                tokens.append(token)
        tokens = tokens[: len(tokens) - (bool(tokens) and tokens[-1].text == ",")]
        return [token for at, token in enumerate(tokens) if not _floats(tokens, at)]

    def _words(self, pieces: list[str]) -> Iterator[Token]:
        at = 0
        while at < len(pieces):
            listed = self._listed(pieces, at)
            figure = self._figure(pieces, at) if not listed or listed[0] == 1 else None
            size, token = figure or listed or (1, None)
            yield from [token] if token else self._unlisted(pieces, at)
            at += size

    def _figure(self, pieces: list[str], at: int) -> tuple[int, Token] | None:
        """After a word such as "rectangular", unknown words only name the figure."""
        if (word := pieces[at].lower()) in self._everyday:
            return 1, self._everyday[word]
        end = at + 1
        while word in _SHAPES and end < len(pieces) and end - at < 5:
            is_of = pieces[end] == "of" and end > at + 1 and end + 1 < len(pieces)
            if not self._is_everyday(pieces[end + is_of]):
                break
            end += 1 + is_of
        if end == at + 1 and (word not in _SHAPES or word == "square"):
            return None
        token = Token(" ".join(pieces[at:end]), {"NOUN": _SHAPES[word]})
        for name in filter(self._is_everyday, pieces[at + 1 : end]):
            if name not in self._lexicon.entries:
                self._everyday[name] = replace(token, text=name, detail=name)
                self._everyday[plural(name)] = replace(token, text=name, is_plural=True)
                token = replace(token, detail=f"{token.detail} {name}".strip())
        return end - at, token

    def _is_everyday(self, piece: str) -> bool:
        known = self._lexicon.entries.get(piece)
        if known:
            return known.senses.get("NOUN") in ("region", "figure", "ground", "wall")
        return len(piece) > 2 and piece.isalpha() and piece.islower()

    def _listed(self, pieces: list[str], at: int) -> tuple[int, Token] | None:
        entries = self._lexicon.entries
        for size in range(min(self._lexicon.longest, len(pieces) - at), 0, -1):
            run = pieces[at : at + size]
            if any(piece.isupper() for piece in run[at == 0 :]) or (size == 1 and run[0].isupper()):
                continue
            text = " ".join(run).lower()
            if token := entries.get(text):
                # "A right angle" is a noun phrase, but "a right angle triangle" has an adjective.
                if text == "right angle" and pieces[at + size : at + size + 1] != ["triangle"]:
                    continue
                return size, replace(token, senses={**token.senses, **_as_a_symbol(run)})
        return None

    def _unlisted(self, pieces: list[str], at: int) -> Iterator[Token]:
        piece = pieces[at]
        if senses := _as_a_symbol([piece]):
            is_article = piece == "A" and at == 0
            yield Token(piece, {**senses, "DETERMINER": "a"} if is_article else senses)
        elif piece in EXTENTS:
            yield Token(piece, {"": ""})
        elif piece.istitle() and pieces[at + 1 : at + 2] == ["'s"]:
            # Whose a house is says nothing of its size.
            pieces[at + 1] = "the"
        elif _is_a_product(pieces, at):
            yield from (Token(letter, {"LETTER": letter}) for letter in piece)
        elif meant := self._meant(piece.lower()):
            self._warnings.append(f"read `{piece}` as `{meant}`")
            yield self._lexicon.entries[meant]
        else:
            around = " ".join(pieces[max(at - _QUOTED_AROUND, 0) : at + _QUOTED_AROUND + 1])
            raise UnreadError(f"“{piece}” is not understood, in “{plain(around)}”")

    def _meant(self, word: str) -> str | None:
        """The one long word that this is a slip for, or the noun that has two letters swapped."""
        swaps = {
            word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1)
        }
        if len(word) > 3 and len(nouns := swaps & words()["nouns"].keys()) == 1:
            return str(nouns.pop())
        alike = (text for text in self._lexicon.entries if text[0] == word[0])
        near = get_close_matches(word, list(alike), 4, 0.85)
        near = [text for text in near if text.endswith("s") == word.endswith("s")] or near
        if len(near) != 1 or (near[0] != "find" and len(near[0]) < 7):
            return None
        return None if word in near[0] or near[0] in word else near[0]


def plain(text: str) -> str:
    """Respelt text, as it is quoted."""
    text = re.sub(r"[`‹›‾→↔]", "", text).replace("␣", "()").replace("the aforesaid", "that")
    return re.sub(r" (?=[,°%)]|'s)|(?<=\() ", "", " ".join(text.split()))


def _as_a_symbol(run: list[str]) -> Mapping[str, str]:
    piece = run[0]
    if len(run) > 1:
        return {}
    if _LETTER.fullmatch(piece):
        return {"LETTER": piece.lstrip("`")}
    if re.fullmatch(r"[\d.]*\d", piece):
        if len(piece) > MOST_DIGITS:
            raise UnreadError(f"a number has more than the limit of {MOST_DIGITS} digits")
        return {"NUMBER": piece, **({"COUNT": piece} if piece.isdigit() else {})}
    if piece == "°":
        return {"DEGREE": piece}
    if len(piece) > 2 and piece[0] in "‹⟦":
        return {"UNIT" if piece[0] == "‹" else "STATEMENT": piece[1:-1]}
    return {"NAME": piece.replace(" ", "")} if re.fullmatch(rf"(?:{POINT} ?)+", piece) else {}


def _is_a_product(pieces: list[str], at: int) -> bool:
    beside = pieces[max(at - 1, 0) : at] + pieces[at + 1 : at + 2]
    is_short = pieces[at].isalpha() and pieces[at].islower() and len(pieces[at]) < 4
    signs = [piece for piece in beside if _BESIDE_A_PRODUCT.fullmatch(piece)]
    # Unknowns are neighbours in the alphabet, and "o" is never one: "or" and "no" are words.
    is_a_run = max(pieces[at]) < chr(ord(min(pieces[at])) + 4) and "o" not in pieces[at]
    return is_short and is_a_run and bool(signs)


def _repeats(last: Token, token: Token) -> bool:
    """As in "triangle △ABC" and "angles ∠A"."""
    noun = last.senses.get("NOUN", "")
    return noun.endswith(token.text) and "ADJECTIVE" not in last.senses


def _floats(tokens: list[Token], at: int) -> bool:
    """Whether it is an "each", "both" or "all" that stands apart from its noun."""
    if tokens[at].text not in _FLOATING or not at:
        return False
    before, after = tokens[at - 1], [token.senses for token in tokens[at + 1 : at + 3]]
    if not after or "BE" in before.senses:
        return True
    if "of" in after[0]:
        return (
            len(after) > 1
            and "NOUN" in after[1]
            and ("SIZE" in after[1] or not tokens[at + 2].is_plural)
        )
    leads_a_phrase = after[0].keys() & {"NOUN", "ADJECTIVE", "COUNT", "DETERMINER"}
    return not leads_a_phrase or (
        "VERB" in after[0] and (before.is_plural or "NAME" in before.senses)
    )
