"""What can be told of a phrase before it is evaluated."""

from collections.abc import Sequence

from hgrdsl.readers.english.syntax.tree import Node, Token

PHRASES = ("phrase", "short_phrase", "partitive")


def head_noun(node: Node) -> str | None:
    """Empty if it is left out, as in "the other", and `None` if this is no noun phrase."""
    if node.kind == "partitive":
        return head_noun(node.parts[-1])
    nouns = (leaf.sense for leaf in node.leaves() if leaf.kind == "NOUN")
    return next(nouns, "") if node.kind in PHRASES else None


def items_of(node: Node) -> tuple[Node, ...]:
    return node.parts if node.kind == "list" else (node,)


def is_names(node: Node) -> bool:
    kinds = ([item.kind, *(part.kind for part in item.parts)] for item in items_of(node))
    return all(own == ["amount", "NAME"] for own in kinds)


def senses(node: Node) -> list[str]:
    return [leaf.sense for leaf in node.leaves()]


def adjective(word: str) -> Node:
    """A predicate that the text has put before its noun."""
    return Node("quality", (Node("ADJECTIVE", (), 0, 0, word, Token(word, {})),), 0, 0)


def listing(items: Sequence[Node]) -> Node:
    return Node("list", tuple(items), items[0].start, items[-1].end) if items[1:] else items[0]


def apart_from_its_owner(node: Node) -> tuple[Node, Node] | None:
    """As "the width" and "the rectangle", if the phrase ends with an "of"."""
    match node.parts[-1].parts if node.kind == "phrase" else ():
        case (part, Node("complement", (Node(sense="of"), owner))):
            return node._replace(parts=(*node.parts[:-1], part)), owner
    return None


def is_bare(node: Node) -> bool:
    """Whether it is a noun with no owner, name or modifier after it."""
    kinds = [leaf.kind for leaf in node.leaves()]
    is_possessed = node.kind != "phrase" or node.first("possessor", "their")
    return not is_possessed and kinds[-1] in ("NOUN", "SIZE") and kinds.count("NOUN") == 1
