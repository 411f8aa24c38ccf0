"""A server of the Model Context Protocol: a language model reads, and hgrdsl reasons."""
