"""Proves a theorem from its text: no figure meets its premises and fails a conclusion."""
