"""Writes terms and numbers for readers."""
