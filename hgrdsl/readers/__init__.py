"""Reads problems: `.hgp` text, logic forms in JSON, English, images, Python values and graphs."""
