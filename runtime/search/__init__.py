"""Chooses steps until the target is known, and judges what the run amounts to."""
