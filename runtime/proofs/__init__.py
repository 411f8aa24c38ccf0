"""Turns a finished run into a short proof, checks it by replay, and tells it step by step."""
