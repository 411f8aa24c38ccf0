"""From characters to trees: what the grammar and its words do."""
