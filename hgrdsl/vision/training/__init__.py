"""Makes the weights that the diagram reader ships with."""
