"""Syntax tree to checked theorems and problems: names, sorts, units and lints."""
