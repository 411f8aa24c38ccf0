"""Reads problems: `.hgp` text, and the Geometry3K formal language in JSON."""
