"""Checks an author's own measure: `define inradius(A, B, C) = EXPRESSION`."""

from hgrdsl.compiler.checked import CheckedDefinition, CheckedTheorem
from hgrdsl.compiler.diagnostics import Report, did_you_mean
from hgrdsl.compiler.semantics.checker import declared_parameters
from hgrdsl.compiler.semantics.resolver import Definitions, Resolver
from hgrdsl.compiler.syntax.tree import DefinitionSyntax
from hgrdsl.runtime.ir.measures import sorts_of
from hgrdsl.runtime.ir.terms import Call, call, names_in


def check_measure(
    syntax: DefinitionSyntax, key: str, definitions: Definitions, report: Report
) -> CheckedDefinition | None:
    """`key` is the name that the pool will know it by."""
    assert syntax.formula is not None
    errors, name = report.error_count, syntax.name
    resolver = Resolver(report, definitions, damaged=syntax.damaged)
    parameters = declared_parameters(syntax, resolver)
    resolver.declaring = resolver.in_measure = True
    formula = resolver.number(syntax.formula)
    if report.error_count > errors or syntax.damaged:
        return None
    resolver.check_formula(formula, name)
    for stranger in (other for other in resolver.sorts if other not in parameters):
        hint = did_you_mean(stranger, parameters) or "list it in the brackets"
        report.error("unbound-name", f"`{stranger}` is not a parameter", name.at, hint)
    sorts = {parameter: sorts_of(parameter, formula) for parameter in parameters}
    for word in syntax.parameters:
        if word.text not in names_in(formula):
            report.error("unbound-name", f"the formula does not use `{word.text}`", word.at)
        elif not sorts[word.text]:
            report.error("type", f"nothing suits all the uses of `{word.text}`", word.at)
    body = CheckedTheorem(
        name=key,
        title=f"Definition of {name.text.replace('_', ' ')}",
        at=name.at,
        sorts={parameter: options[0] for parameter, options in sorts.items() if options},
        pattern=(),
        equations=(call("=", Call(key, parameters), formula),),
    )
    return CheckedDefinition(parameters, body) if report.error_count == errors else None
