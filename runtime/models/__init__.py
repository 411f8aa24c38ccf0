"""Finds models: figures, as coordinates, that satisfy statements.

It needs numpy, so import it late.
"""
