"""The bundled library: `.hgm` files, by topic."""
