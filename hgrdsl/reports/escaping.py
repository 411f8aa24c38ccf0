"""Keeps a user's text from acting as markup or as control characters."""

import html
import re

# Controls, line separators, overrides of direction, and what XML forbids.
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def without_controls(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def escape(text: str) -> str:
    """For HTML and SVG."""
    return html.escape(without_controls(text))
