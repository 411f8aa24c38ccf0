"""The grammars of the rule language (`hgm.lark`), and of two data sets' formal languages."""

from importlib.resources import files


def grammar_text(name: str) -> str:
    return files(__name__).joinpath(f"{name}.lark").read_text(encoding="utf-8")
