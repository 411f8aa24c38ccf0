"""Finds where a theorem's premises hold."""
