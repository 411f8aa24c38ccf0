"""Draws theorems and problems as SVG, with a textbook's marks."""
