"""The formal language of Geometry3K and of the parsers that write it."""
