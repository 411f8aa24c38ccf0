"""The bundled library: `.hgm` files, by topic.

`appearances.json` lists the definitions that may be assumed from a drawing, and on what evidence.
"""
