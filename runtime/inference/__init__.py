"""Single steps of reasoning, which the search and the replay of a proof both take."""
