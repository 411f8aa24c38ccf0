"""Builds figures by ruler-and-compass steps, as far as the givens allow."""
