"""Solves a system of polynomial equations exactly, at the one solution that an approximation picks.

Each polynomial that is derived is a sum of multiples of the given ones, less any factors that are
not zero at that solution. So the approximation chooses among roots, and supplies no value.
"""
