"""Exact, incremental algebra that knows nothing of geometry."""
