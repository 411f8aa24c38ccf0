"""Names for a hologram's variables that do not depend on the order in which they were made."""

from collections import Counter

from hgrdsl.runtime.hologram.hologram import Hologram
from hgrdsl.runtime.text.notation import quantity_term, source_text


def variable_names(hologram: Hologram) -> list[str]:
    """One that stands for an expression is named by the variables in that, in brackets."""
    algebra, meanings = hologram.algebra, hologram.quantities.meanings
    links = {link.result: link for link in algebra.links.values()}
    names, uses = list[str](), Counter[str]()
    for variable in range(len(algebra.ranges)):
        if variable in meanings:
            name = source_text(quantity_term(meanings[variable], hologram.names))
        elif link := links.get(variable):
            name = f"{link.function}({names[link.argument]})"
        elif parts := hologram.expressions.parts.get(variable):
            name = f"[{', '.join(sorted(names[part] for part in parts))}]"
        else:
            value = algebra.values.get(variable)
            name = f"[{value}]" if isinstance(value, int) else "[]"
        names.append(name + "'" * uses[name])
        uses[name] += 1
    return names
