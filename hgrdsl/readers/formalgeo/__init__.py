"""Reads FormalGeo's language, which gives a figure's topology in place of its coordinates."""
