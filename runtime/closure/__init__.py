"""Deduction with algebraic reasoning, over all the points of one exact model.

A model shows which instances of a theorem are true, so only those are tried. Their premises must
still follow from the givens: from linear tables of directions, of ratios, of lengths and of
squares, and from the classes of collinear and of concyclic points.
"""
