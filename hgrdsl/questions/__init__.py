"""Answers a text's questions as it asks them."""
