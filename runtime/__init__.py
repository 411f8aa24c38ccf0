"""Applies compiled theorems to a problem. It imports nothing else of the project."""
