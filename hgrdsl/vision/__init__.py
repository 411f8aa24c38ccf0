"""Holds the command that trains the diagram reader, which itself is `readers.image`."""
