"""What phrases mean, as things of the discourse and statements of the rule language."""
