"""Checked theorems to what the runtime runs: symmetries, plans and templates."""
