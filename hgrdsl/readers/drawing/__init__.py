"""Reads what a problem's positions show."""
