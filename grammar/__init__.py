"""The grammars of the rule language (`hgm.lark`) and of the formal language (`formal.lark`)."""

from importlib.resources import files


def grammar_text(name: str) -> str:
    return files(__name__).joinpath(f"{name}.lark").read_text(encoding="utf-8")
