"""The language server for `.hgm` and `.hgp` files. It needs the `lsp` extra."""
