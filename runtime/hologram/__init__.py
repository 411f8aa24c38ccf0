"""The typed graph of one problem: its figures, its facts, its measures and its drawing."""
